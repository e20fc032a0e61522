import { accountRoute, openRoute } from '@/lib/api/accounts/route'
import { addReply, getReplies } from '@/lib/api/replies/routes'

export const GET = openRoute(getReplies)
export const POST = accountRoute(addReply)
