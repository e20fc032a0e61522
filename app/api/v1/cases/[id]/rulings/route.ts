import { accountRoute } from '@/lib/api/accounts/route'
import { postRuling } from '@/lib/api/cases/writing'

export const POST = accountRoute(postRuling)
