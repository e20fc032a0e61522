import { getKeySet } from '@/lib/api/bureau/keys'
import { bureauRoute } from '@/lib/api/bureau/route'

export const GET = bureauRoute(getKeySet)
