import { Refusal } from '@/lib/core/errors'
import { MINUTE_MS } from '@/lib/core/time'
import { spend } from '@/lib/db/allowances'
import type { Bureau } from '@/lib/reputation/bureau'
import { COSTS, limitWrites } from './bureau/route'
import { isSignedWith, readSignature, SIGNATURE_MS, type Signature } from './inngest-signature'
import { isRead, readBytes } from './requests'

/** A call carries up to 4 MiB of a run's state, and its event. Past that, Inngest has the SDK fetch the state. */
export const MAX_INNGEST_BYTES = 5 * 1024 * 1024

function unsigned(): Refusal {
  return new Refusal(401, 'not_signed', 'Inngest did not sign this call, or did so over 5 minutes ago.')
}

/** A signature covers the body but not the query, which names the function, so a replay could run another. */
async function useOnce({ db, now }: Bureau, method: string, { mac }: Signature): Promise<void> {
  const once = { of: ['inngest', method, mac], limit: 1, perMs: 2 * SIGNATURE_MS + MINUTE_MS, refusal: '' }
  await spend(db, once, now()).catch((error: unknown) => {
    throw error instanceof Refusal ? new Refusal(409, 'replayed', 'This call has been made before.') : error
  })
}

/** The SDK would register a sync's query as part of our address, and `?probe=trust` there turns every function off. */
function syncUrl(asked: string): URL {
  const url = new URL(asked)
  url.search = String(new URLSearchParams([...url.searchParams].filter(([name]) => name === 'deployId')))
  return url
}

/**
 * The request as Inngest's SDK may have it. The SDK checks a signature too, but only after it has parsed
 * any body, never for a plain sync, and never against a replay.
 * POSTs draw on no allowance: a run is thousands, from a few addresses.
 */
export async function admitInngestCall(bureau: Bureau, request: Request): Promise<Request> {
  const [{ inngestKeys, takesUnsignedSync }, { method, headers }] = [bureau.config, request]
  const [isSync, hasKey] = [method === 'PUT', inngestKeys.length > 0]
  if (isSync) await limitWrites(bureau, request, COSTS.bulky)
  const mustBeSigned = hasKey && !(isSync && takesUnsignedSync)
  const signature = mustBeSigned ? readSignature(headers, Date.now()) : null
  if (mustBeSigned && !signature) throw unsigned()

  const body = isRead(request) ? null : await readBytes(request, MAX_INNGEST_BYTES)
  if (signature) {
    if (!isSignedWith(inngestKeys, signature, body?.toString() ?? '')) throw unsigned()
    await useOnce(bureau, method, signature)
  }
  return new Request(isSync && hasKey ? syncUrl(request.url) : request.url, { method, headers, body })
}
