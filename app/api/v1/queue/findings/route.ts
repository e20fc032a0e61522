import { accountRoute } from '@/lib/api/accounts/route'
import { getFindingQueue } from '@/lib/api/findings/routes'

export const GET = accountRoute(getFindingQueue)
