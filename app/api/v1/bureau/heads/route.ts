import { getHeads } from '@/lib/api/bureau/chain'
import { bureauRoute } from '@/lib/api/bureau/route'

export const GET = bureauRoute(getHeads)
