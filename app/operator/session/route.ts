import { COSTS, closedRoute } from '@/lib/api/bureau/route'
import { changeOperatorSession } from '@/lib/api/operator/session'

export const POST = closedRoute(changeOperatorSession, COSTS.bulky)
