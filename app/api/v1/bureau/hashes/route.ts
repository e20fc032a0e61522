import { getHashes } from '@/lib/api/bureau/chain'
import { bureauRoute, COSTS } from '@/lib/api/bureau/route'

export const GET = bureauRoute(getHashes, COSTS.bulky)
