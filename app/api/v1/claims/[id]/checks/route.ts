import { postCheck } from '@/lib/api/accounts/claims'
import { accountRoute } from '@/lib/api/accounts/route'

export const POST = accountRoute(postCheck)
