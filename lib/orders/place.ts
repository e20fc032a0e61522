import { randomBytes } from 'node:crypto'
import bs58 from 'bs58'
import { LRUCache } from 'lru-cache'
import pLimit, { type LimitFunction } from 'p-limit'
import { asRefusal, Refusal } from '@/lib/core/errors'
import { DAY_MS, HOUR_MS } from '@/lib/core/time'
import { spend } from '@/lib/db/allowances'
import type { Queries } from '@/lib/db/client'
import { storableJson } from '@/lib/db/storable'
import type { Pinned } from '@/lib/policy/audits'
import { deadlineOf } from '@/lib/policy/orders'
import type { Bureau } from '@/lib/reputation/bureau'
import { newOrderId, type Order, requireOrder } from './records'
import { requireCheckout } from './treasuries'

const [KIB, MIB] = [2 ** 10, 2 ** 20]

const PINS_AT_ONCE = 2

export const ORDER_LIMITS = { perHour: 60, mibPerDay: 250, unpaidOrders: 20_000, unpaidMib: 4096 } as const

/** Many senders together could otherwise fill the database for nothing. */
async function requireRoom(db: Queries): Promise<void> {
  const [unpaid] = await db.$queryRaw<{ orders: number; bytes: number }[]>`
    WITH unpaid AS (SELECT content_hash FROM orders WHERE paid_at IS NULL AND closed_at IS NULL)
    SELECT (SELECT count(*) FROM unpaid)::int AS orders, coalesce(sum(octet_length(packed)), 0)::float8 AS bytes
    FROM contents WHERE hash IN (SELECT content_hash FROM unpaid)`
  if (unpaid && unpaid.orders < ORDER_LIMITS.unpaidOrders && unpaid.bytes < ORDER_LIMITS.unpaidMib * MIB)
    return
  const why = 'Too many orders are waiting for payment to take another. Try again in a few hours.'
  throw new Refusal(503, 'checkout_full', why, { retryAfter: HOUR_MS / 1000 })
}

const turns = new LRUCache<string, LimitFunction>({ max: 10_000, memoMethod: () => pLimit(PINS_AT_ONCE) })

/** A size is known only afterwards, so a sender's pins take turns, and each is counted before the next begins. */
async function pinWithinLimits(
  { db, now }: Bureau,
  sender: string,
  pin: () => Promise<Pinned>,
): Promise<Pinned> {
  const { perHour, mibPerDay } = ORDER_LIMITS
  const orders = {
    of: ['orders', sender],
    limit: perHour,
    perMs: HOUR_MS,
    refusal: `One address may place ${perHour} orders an hour.`,
  }
  const kibibytes = {
    of: ['ordered content', sender],
    limit: mibPerDay * KIB,
    perMs: DAY_MS,
    refusal: `One address may order audits of ${mibPerDay} MiB a day.`,
  }
  await spend(db, orders, now())
  return turns.memo(sender)(async () => {
    await spend(db, kibibytes, now())
    await requireRoom(db)
    const pinned = await pin()
    // The content that passes the limit is stored already, so it is the next that is refused.
    await spend(db, kibibytes, now(), Math.ceil(pinned.scope.bytes / KIB)).catch(asRefusal)
    return pinned
  })
}

/** Pins content and offers to audit it. Nothing is read or fetched for a sender who is past a limit. */
export async function placeOrder(bureau: Bureau, sender: string, pin: () => Promise<Pinned>): Promise<Order> {
  const { config, db } = bureau
  requireCheckout(config)
  const { source, contentHash, scope } = await pinWithinLimits(bureau, sender, pin)
  const createdAt = bureau.now()
  const { id } = await db.order.create({
    data: {
      id: newOrderId(),
      source,
      contentHash,
      scope: JSON.parse(storableJson(scope)),
      price: config.auditPrice,
      baseTreasury: config.baseTreasury,
      solanaTreasury: config.solanaTreasury,
      reference: bs58.encode(randomBytes(32)),
      createdAt,
      expiresAt: deadlineOf({ createdAt }, 'offered'),
      askedAt: createdAt,
      lookAt: createdAt,
    },
  })
  return requireOrder(db, id)
}
