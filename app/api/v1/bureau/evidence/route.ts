import { postEvidence } from '@/lib/api/bureau/evidence'
import { bureauRoute } from '@/lib/api/bureau/route'

export const POST = bureauRoute(postEvidence)
