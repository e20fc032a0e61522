import { openRoute } from '@/lib/api/accounts/route'
import { postOrder } from '@/lib/api/orders/orders'

export const POST = openRoute(postOrder)
