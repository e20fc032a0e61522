import { getServiceClaims } from '@/lib/api/accounts/claims'
import { bureauRoute } from '@/lib/api/bureau/route'

export const GET = bureauRoute(getServiceClaims)
