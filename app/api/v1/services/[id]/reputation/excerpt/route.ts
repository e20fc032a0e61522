import { getExcerpt, postExcerptQuery } from '@/lib/api/bureau/excerpts'
import { bureauRoute, COSTS } from '@/lib/api/bureau/route'

export const GET = bureauRoute(getExcerpt, COSTS.bulky)
export const POST = bureauRoute(postExcerptQuery, COSTS.bulky)
