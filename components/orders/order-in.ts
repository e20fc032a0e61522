import type { OrderView } from '@/lib/api/orders/schemas'
import { dig } from '@/lib/core/json'

/** The order in a reply that `callApi` cannot ask for: to an upload, or to the x402 client. Its errors are fit to show. */
export async function orderIn(response: Response | null, ifSilent: string): Promise<OrderView> {
  const answer: unknown = await response?.json().catch(() => null)
  const [order, detail] = [dig(answer, 'data'), dig(answer, 'detail')]
  if (response?.ok && order) return order as OrderView
  throw new Error(typeof detail === 'string' ? detail : ifSilent)
}
