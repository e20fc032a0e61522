import { openRoute } from '@/lib/api/accounts/route'
import { getOrder } from '@/lib/api/orders/orders'

export const GET = openRoute(getOrder)
