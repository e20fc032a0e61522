import { accountRoute } from '@/lib/api/accounts/route'
import { getQueue } from '@/lib/api/cases/reading'

export const GET = accountRoute(getQueue)
