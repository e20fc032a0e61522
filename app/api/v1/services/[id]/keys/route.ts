import { accountRoute } from '@/lib/api/accounts/route'
import { postKey } from '@/lib/api/owners/acts'

export const POST = accountRoute(postKey)
