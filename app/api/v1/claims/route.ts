import { postClaim } from '@/lib/api/accounts/claims'
import { openRoute } from '@/lib/api/accounts/route'

export const POST = openRoute(postClaim)
