import { openRoute } from '@/lib/api/accounts/route'
import { addChallenge } from '@/lib/api/accounts/sign-in'

export const POST = openRoute(addChallenge)
