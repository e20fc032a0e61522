import { bureauRoute } from '@/lib/api/bureau/route'
import { getCorrections } from '@/lib/api/cases/reading'

export const GET = bureauRoute(getCorrections)
