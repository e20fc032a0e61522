import { accountRoute } from '@/lib/api/accounts/route'
import { addWallet } from '@/lib/api/accounts/sign-in'

export const POST = accountRoute(addWallet)
