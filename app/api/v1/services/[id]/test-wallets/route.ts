import { accountRoute } from '@/lib/api/accounts/route'
import { postTestWallet } from '@/lib/api/owners/acts'

export const POST = accountRoute(postTestWallet)
