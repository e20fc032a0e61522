import { getServiceAudits } from '@/lib/api/audits/reading'
import { bureauRoute, COSTS } from '@/lib/api/bureau/route'

export const GET = bureauRoute(getServiceAudits, COSTS.bulky)
