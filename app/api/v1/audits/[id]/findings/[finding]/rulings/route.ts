import { accountRoute } from '@/lib/api/accounts/route'
import { postFindingRuling } from '@/lib/api/findings/routes'

export const POST = accountRoute(postFindingRuling)
