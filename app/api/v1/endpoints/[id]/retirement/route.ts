import { accountRoute } from '@/lib/api/accounts/route'
import { deleteRetirement, putRetirement } from '@/lib/api/owners/acts'

export const PUT = accountRoute(putRetirement)
export const DELETE = accountRoute(deleteRetirement)
