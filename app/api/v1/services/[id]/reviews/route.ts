import { accountRoute, openRoute } from '@/lib/api/accounts/route'
import { addReview, getReviews } from '@/lib/api/reviews/routes'

export const GET = openRoute(getReviews)
export const POST = accountRoute(addReview)
