import { arrayOf, isObject } from '../lib/core/json'
import { canonicalJson } from '../lib/protocols/reputation/canonical'
import type { EvidenceItem, RefusedItem } from '../lib/protocols/reputation/evidence-forms'
import { LIMITS } from '../lib/protocols/reputation/policy'
import type { Receipt } from '../lib/protocols/reputation/reports'
import { BureauError } from './errors'

/** The rest is room for the reporter's name, its key and the longest signature. */
const BYTES_FOR_ITEMS = LIMITS.batchBytes - 20 * 1024

/** What became of some evidence. Every item that is not refused is in the ledger. */
export interface Delivery {
  receipts: Receipt[]
  /** Items that were there already. */
  duplicates: number
  /** `index` is the item's place among those given. */
  refused: (RefusedItem & { item: EvidenceItem })[]
}

interface Parcel {
  index: number
  item: EvidenceItem
  bytes: number
}

type Submit = (items: EvidenceItem[]) => Promise<Receipt | null>

/** An item that cannot be signed or sent is refused here, so that it does not hold up the others. */
function weigh(item: EvidenceItem, index: number): Parcel | Delivery['refused'][number] {
  try {
    const bytes = new TextEncoder().encode(canonicalJson(item)).length + 1
    if (bytes <= BYTES_FOR_ITEMS) return { index, item, bytes }
    return { index, item, code: 'too_large', detail: 'It is larger than a whole batch may be.' }
  } catch {
    return { index, item, code: 'invalid_input', detail: 'It holds a value that JSON cannot carry.' }
  }
}

function* batchesOf(parcels: Parcel[]): Generator<Parcel[]> {
  let [batch, bytes, stops]: [Parcel[], number, number] = [[], 0, 0]
  for (const parcel of parcels) {
    const stop = parcel.item?.action === 'stopped' ? 1 : 0
    const fits =
      batch.length < LIMITS.itemsPerBatch &&
      bytes + parcel.bytes <= BYTES_FOR_ITEMS &&
      stops + stop <= LIMITS.stopsPerBatch
    if (!fits) {
      yield batch
      ;[batch, bytes, stops] = [[], 0, 0]
    }
    batch.push(parcel)
    bytes += parcel.bytes
    stops += stop
  }
  yield batch
}

/** The items that a refusal names. An error that names none is thrown again. */
function refusedIn(error: unknown, batch: Parcel[]): Delivery['refused'] {
  const named = error instanceof BureauError ? arrayOf(error.problem.items).filter(isObject) : []
  const reasons = new Map(named.map((reason) => [reason.index, reason]))
  const refused = batch.flatMap(({ index, item }, place) => {
    const reason = reasons.get(place)
    return reason ? [{ index, item, code: String(reason.code), detail: String(reason.detail) }] : []
  })
  if (refused.length === 0) throw error
  return refused
}

/** A batch is all or nothing, so what a refusal does not name is sent again. */
export async function deliver(items: readonly EvidenceItem[], submit: Submit): Promise<Delivery> {
  const weighed = items.map(weigh)
  const delivery: Delivery = { receipts: [], duplicates: 0, refused: weighed.filter((one) => 'code' in one) }
  for (let batch of batchesOf(weighed.filter((one) => 'bytes' in one))) {
    while (batch.length > 0) {
      try {
        const receipt = await submit(batch.map(({ item }) => item))
        if (receipt) delivery.receipts.push(receipt)
        delivery.duplicates += receipt?.duplicates ?? batch.length
        break
      } catch (error) {
        const refused = refusedIn(error, batch)
        delivery.refused.push(...refused)
        batch = batch.filter((parcel) => !refused.some(({ index }) => index === parcel.index))
      }
    }
  }
  delivery.refused.sort((one, other) => one.index - other.index)
  return delivery
}
