import { accountRoute } from '@/lib/api/accounts/route'
import { postWithdrawal } from '@/lib/api/cases/writing'

export const POST = accountRoute(postWithdrawal)
