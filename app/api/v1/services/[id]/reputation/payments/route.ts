import { getPayments } from '@/lib/api/bureau/attestations'
import { bureauRoute, COSTS } from '@/lib/api/bureau/route'

export const GET = bureauRoute(getPayments, COSTS.bulky)
