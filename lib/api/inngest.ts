import type { Bureau } from '@/lib/reputation/bureau'
import { COSTS, limitWrites } from './bureau/route'
import { readBytes } from './requests'

/** Each call carries a run's whole state, which Inngest keeps under this. */
export const MAX_INNGEST_BYTES = 32 * 1024 * 1024

/**
 * The request as Inngest's SDK may have it, since the SDK reads any body whole before it checks a signature.
 * Anyone may PUT, which makes us call Inngest. POSTs are not counted: a run is thousands, from a few addresses.
 */
export async function limitInngestCall(bureau: Bureau, request: Request): Promise<Request> {
  const { url, method, headers } = request
  if (method === 'GET' || method === 'HEAD') return request
  if (method === 'PUT') await limitWrites(bureau, request, COSTS.bulky)
  return new Request(url, { method, headers, body: await readBytes(request, MAX_INNGEST_BYTES) })
}
