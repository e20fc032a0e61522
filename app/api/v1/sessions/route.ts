import { openRoute } from '@/lib/api/accounts/route'
import { addSession } from '@/lib/api/accounts/sign-in'

export const POST = openRoute(addSession)
