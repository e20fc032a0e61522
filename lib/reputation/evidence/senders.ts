import pLimit from 'p-limit'
import { groupBy } from '@/lib/core/collections'
import { asRefusal, Refusal } from '@/lib/core/errors'
import { requestText } from '@/lib/protocols/reputation/messages'
import { ownerOf } from '@/lib/protocols/service-id'
import type { Bureau } from '../bureau'
import { requireBoundKey } from '../identity'
import { tooManyLookups } from '../key-lookups'
import { verifies } from '../signatures'
import type { Item } from './items'

const ANCHORS_AT_ONCE = 25
/** No sender is looked up after this, so that slow hosts cannot keep a reporter from its answer. */
const DEADLINE_MS = 15_000

/** Without this, a stop is only the reporter's word. */
export async function requireSenderSignature({ subject: sender, detail }: Item<'stopped'>): Promise<void> {
  const text = requestText({ ...detail, sender })
  if (await verifies({ key: detail.sender_key, text, signature: detail.sender_signature })) return
  const message = `sender_signature was not made by sender_key over a request from ${sender} to ${detail.recipient}.`
  throw new Refusal(401, 'bad_signature', message)
}

/** The stops whose sender's host does not vouch for the key that signed, each with the reason. */
export async function findUnbound(bureau: Bureau, stops: Item<'stopped'>[]): Promise<Map<object, Refusal>> {
  const unbound = new Map<object, Refusal>()
  const deadline = performance.now() + DEADLINE_MS
  const check = async ({ subject, detail }: Item<'stopped'>): Promise<void> => {
    if (performance.now() > deadline) throw tooManyLookups(5)
    await requireBoundKey(bureau, subject, detail.sender_key)
  }
  // One anchor's senders take turns, so that its slow hosts hold up no other's.
  const anchors = groupBy(stops, ({ subject }) => ownerOf(subject)).values()
  await pLimit(ANCHORS_AT_ONCE).map(anchors, async (ofAnchor) => {
    for (const stop of ofAnchor) await check(stop).catch((error) => unbound.set(stop, asRefusal(error)))
  })
  return unbound
}
