import { accountRoute } from '@/lib/api/accounts/route'
import { getAccount } from '@/lib/api/accounts/sign-in'

export const GET = accountRoute(getAccount)
