import { accountRoute } from '@/lib/api/accounts/route'
import { postAppeal } from '@/lib/api/cases/writing'

export const POST = accountRoute(postAppeal)
