import { accountRoute } from '@/lib/api/accounts/route'
import { addNotice } from '@/lib/api/replies/routes'

export const POST = accountRoute(addNotice)
