// Many senders together could otherwise fill the database for nothing.
import { forgetContents } from '@/lib/audits/contents'
import { Refusal } from '@/lib/core/errors'
import { addDays, HOUR_MS } from '@/lib/core/time'
import type { Queries } from '@/lib/db/client'
import { ORDER_DAYS } from '@/lib/policy/orders'
import type { Bureau } from '@/lib/reputation/bureau'

export const UNPAID_LIMITS = { orders: 20_000, bytes: 4 * 2 ** 30 }

async function hasRoom(db: Queries, newBytes: number): Promise<boolean> {
  const [unpaid = { orders: 0, bytes: 0 }] = await db.$queryRaw<{ orders: number; bytes: number }[]>`
    WITH unpaid AS (SELECT content_hash FROM orders WHERE paid_at IS NULL AND closed_at IS NULL)
    SELECT (SELECT count(*) FROM unpaid)::int AS orders, coalesce(sum(octet_length(packed)), 0)::float8 AS bytes
    FROM contents WHERE hash IN (SELECT content_hash FROM unpaid)`
  const fits = newBytes === 0 || unpaid.bytes + newBytes <= UNPAID_LIMITS.bytes
  return fits && unpaid.orders < UNPAID_LIMITS.orders
}

/** Closes the expired orders that show no sign of a payment, and deletes the content that only they kept. */
async function closeExpired({ db, now }: Bureau): Promise<void> {
  await db.$transaction(async (tx) => {
    // They are held first, so that the next statement sees every payment that was being recorded.
    const held = await tx.$queryRaw<{ id: string }[]>`
      SELECT id FROM orders WHERE paid_at IS NULL AND closed_at IS NULL AND expires_at <= ${now()} AND NOT is_behind
      FOR NO KEY UPDATE SKIP LOCKED`
    await tx.$executeRaw`
      WITH closed AS (
        UPDATE orders SET closed_at = ${now()} WHERE id = ANY(${held.map(({ id }) => id)}::text[])
          AND NOT EXISTS (SELECT FROM order_payments WHERE order_id = orders.id)
          AND NOT EXISTS (SELECT FROM payment_authorizations WHERE order_id = orders.id AND state <> 'void')
        RETURNING content_hash
      )
      UPDATE contents SET pinned_at = 'epoch'
      WHERE hash IN (SELECT content_hash FROM closed) AND pinned_at <= ${addDays(now(), -ORDER_DAYS.offered)}`
  })
  await forgetContents(db, now())
}

/** For one more order, which stores so many bytes of content that were not there before. */
export async function requireRoom(bureau: Bureau, newBytes: number): Promise<void> {
  if (await hasRoom(bureau.db, newBytes)) return
  await closeExpired(bureau)
  if (await hasRoom(bureau.db, newBytes)) return
  const why =
    'Too many orders are waiting for payment to take another. Try again later: each expires after a day.'
  throw new Refusal(503, 'checkout_full', why, { retryAfter: HOUR_MS / 1000 })
}
