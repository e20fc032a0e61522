import { getReport } from '@/lib/api/bureau/reports'
import { bureauRoute } from '@/lib/api/bureau/route'

export const GET = bureauRoute(getReport)
