import { getOrganizationReport } from '@/lib/api/bureau/reports'
import { bureauRoute, COSTS } from '@/lib/api/bureau/route'

export const GET = bureauRoute(getOrganizationReport, COSTS.bulky)
