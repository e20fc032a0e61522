import { accountRoute } from '@/lib/api/accounts/route'
import { bureauRoute } from '@/lib/api/bureau/route'
import { getCases } from '@/lib/api/cases/reading'
import { postCase } from '@/lib/api/cases/writing'

export const GET = bureauRoute(getCases)
export const POST = accountRoute(postCase)
