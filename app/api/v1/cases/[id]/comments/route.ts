import { accountRoute } from '@/lib/api/accounts/route'
import { postComment } from '@/lib/api/cases/writing'

export const POST = accountRoute(postComment)
