import { accountRoute } from '@/lib/api/accounts/route'
import { deleteTestWallet } from '@/lib/api/owners/acts'

export const DELETE = accountRoute(deleteTestWallet)
