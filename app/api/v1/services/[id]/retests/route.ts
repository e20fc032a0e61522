import { accountRoute } from '@/lib/api/accounts/route'
import { bureauRoute } from '@/lib/api/bureau/route'
import { getRetests, postRetest } from '@/lib/api/owners/acts'

export const GET = bureauRoute(getRetests)
export const POST = accountRoute(postRetest)
