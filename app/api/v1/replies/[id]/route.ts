import { openRoute } from '@/lib/api/accounts/route'
import { getReply } from '@/lib/api/replies/routes'

export const GET = openRoute(getReply)
