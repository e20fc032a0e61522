import { accountRoute, openRoute } from '@/lib/api/accounts/route'
import { getReaudit, postReaudit } from '@/lib/api/audits/reaudits'

export const GET = openRoute(getReaudit)
export const POST = accountRoute(postReaudit)
