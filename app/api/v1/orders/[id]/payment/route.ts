import { openRoute } from '@/lib/api/accounts/route'
import { postPayment } from '@/lib/api/orders/payment'

export const POST = openRoute(postPayment)
