import { openRoute } from '@/lib/api/accounts/route'
import { endSession } from '@/lib/api/accounts/sign-in'

export const DELETE = openRoute(endSession)
