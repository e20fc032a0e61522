import { postReview } from '@/lib/api/bureau/attestations'
import { bureauRoute } from '@/lib/api/bureau/route'

export const POST = bureauRoute(postReview)
