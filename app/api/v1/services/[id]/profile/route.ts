import { accountRoute } from '@/lib/api/accounts/route'
import { putProfile } from '@/lib/api/owners/acts'

export const PUT = accountRoute(putProfile)
