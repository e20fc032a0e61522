import { randomBytes } from 'node:crypto'
import bs58 from 'bs58'
import { LRUCache } from 'lru-cache'
import pLimit, { type LimitFunction } from 'p-limit'
import type { Admit } from '@/lib/audits/contents'
import { DAY_MS, HOUR_MS } from '@/lib/core/time'
import { spend } from '@/lib/db/allowances'
import { storableJson } from '@/lib/db/storable'
import type { Pinned } from '@/lib/policy/audits'
import { deadlineOf } from '@/lib/policy/orders'
import type { Bureau } from '@/lib/reputation/bureau'
import { newOrderId, type Order, requireOrder } from './records'
import { requireRoom } from './room'
import { requireCheckout } from './treasuries'

const KIB = 1024

const PINS_AT_ONCE = 2

export const ORDER_LIMITS = { perHour: 60, mibPerDay: 250 } as const

type Pin = (admit: Admit) => Promise<Pinned>

const turns = new LRUCache<string, LimitFunction>({ max: 10_000, memoMethod: () => pLimit(PINS_AT_ONCE) })

/** A sender's pins take turns, and new content is counted by its stored size before it is stored. */
async function pinWithinLimits(bureau: Bureau, sender: string, pin: Pin): Promise<Pinned> {
  const { db, now } = bureau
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
    await requireRoom(bureau, 0)
    return pin(async (bytes) => {
      await requireRoom(bureau, bytes)
      await spend(db, kibibytes, now(), Math.ceil(bytes / KIB))
    })
  })
}

/** Pins content and offers to audit it. Nothing is read or fetched for a sender who is past a limit. */
export async function placeOrder(bureau: Bureau, sender: string, pin: Pin): Promise<Order> {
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
