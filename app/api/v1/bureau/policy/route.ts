import { getPolicy } from '@/lib/api/bureau/policy'
import { bureauRoute } from '@/lib/api/bureau/route'

export const GET = bureauRoute(getPolicy)
