import { getRanking } from '@/lib/api/bureau/rankings'
import { bureauRoute } from '@/lib/api/bureau/route'

export const GET = bureauRoute(getRanking)
