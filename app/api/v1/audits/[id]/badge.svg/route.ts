import { getBadge } from '@/lib/api/audits/reading'
import { bureauRoute } from '@/lib/api/bureau/route'

export const GET = bureauRoute(getBadge)
