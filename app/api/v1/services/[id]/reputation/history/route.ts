import { getHistory } from '@/lib/api/bureau/history'
import { bureauRoute } from '@/lib/api/bureau/route'

export const GET = bureauRoute(getHistory)
