import { postSubmissionsQuery } from '@/lib/api/bureau/evidence'
import { bureauRoute, COSTS } from '@/lib/api/bureau/route'

export const POST = bureauRoute(postSubmissionsQuery, COSTS.bulky)
