import { bureauRoute } from '@/lib/api/bureau/route'
import { getCase } from '@/lib/api/cases/reading'

export const GET = bureauRoute(getCase)
