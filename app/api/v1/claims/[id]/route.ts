import { deleteClaim, getClaim } from '@/lib/api/accounts/claims'
import { accountRoute, openRoute } from '@/lib/api/accounts/route'

export const GET = openRoute(getClaim)
export const DELETE = accountRoute(deleteClaim)
