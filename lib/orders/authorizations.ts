// An authorization is `held` from when it reaches us, and `pending` once it is chosen to be settled. Either
// way the chain is watched for it, since whoever has seen it can submit it.
import { Refusal } from '@/lib/core/errors'
import { BASE } from '@/lib/core/networks'
import { tooSoon } from '@/lib/db/allowances'
import { amountDue, asksForPayment, stateOf } from '@/lib/policy/orders'
import type { Bureau } from '@/lib/reputation/bureau'
import { isSpent } from './base'
import { chainUnavailable, type Nodes } from './nodes'
import { holdOrder, isUndecided, type Order } from './records'
import { Declined, endOf, requireUsable, type Signed } from './x402'

const MAX_UNDECIDED = 10

function taken(): Refusal {
  return new Refusal(
    409,
    'authorization_taken',
    'This authorization has been used, or belongs to another order.',
  )
}

/** The chain's head, unless the authorization is spent by then, and so is there for anyone to copy. */
async function headBefore({ base }: Nodes, signed: Signed): Promise<number | 'spent'> {
  const head = await base.latest()
  return (await isSpent(base, signed)) ? 'spent' : head.number
}

function store({ db, now }: Bureau, orderId: string, signed: Signed, fromBlock: number): Promise<void> {
  return holdOrder(db, orderId, async (tx, { authorizations }) => {
    const receivedAt = now()
    const waits = authorizations
      .filter(isUndecided)
      .map(({ validBefore }) => validBefore.getTime() - receivedAt.getTime())
      .filter((wait) => wait > 0)
    if (waits.length >= MAX_UNDECIDED)
      throw tooSoon(`An order may have ${MAX_UNDECIDED} unused authorizations at once.`, Math.min(...waits))
    await tx.paymentAuthorization.createMany({
      data: {
        payer: signed.payer,
        nonce: signed.nonce,
        orderId,
        // Without its signature, so that the database holds nothing that can be spent.
        payload: signed.payload.authorization,
        fromBlock,
        validBefore: new Date(endOf(signed)),
        state: 'held',
        receivedAt,
      },
      skipDuplicates: true,
    })
    await tx.order.update({ where: { id: orderId }, data: { lookAt: receivedAt } })
  })
}

/** Binds an authorization to an order for good, before anyone else is shown it. */
export async function holdAuthorization(
  bureau: Bureau,
  nodes: Nodes,
  order: Order,
  signed: Signed,
): Promise<void> {
  const { db } = bureau
  const where = { payer_nonce: { payer: signed.payer, nonce: signed.nonce } }
  if (!(await db.paymentAuthorization.findUnique({ where }))) {
    requireUsable(signed, order.baseTreasury, bureau.now())
    const fromBlock = await nodes.attempt(headBefore(nodes, signed))
    if (fromBlock === null) throw chainUnavailable(BASE)
    if (fromBlock !== 'spent') await store(bureau, order.id, signed, fromBlock)
  }
  if ((await db.paymentAuthorization.findUnique({ where }))?.orderId !== order.id) throw taken()
}

export function requireAmountDue(order: Order, { payload }: Signed): void {
  const due = amountDue(order)
  if (BigInt(payload.authorization.value) !== due)
    throw new Declined('wrong_amount', `The authorization must be for exactly ${due} millionths of a USDC.`)
}

/** Of all the requests that would pay an order at once, this is true for one. */
export function chooseToSettle(bureau: Bureau, orderId: string, signed: Signed): Promise<boolean> {
  return holdOrder(bureau.db, orderId, async (tx, order) => {
    if (!asksForPayment(stateOf(order, bureau.now()))) return false
    requireAmountDue(order, signed)
    // The stored terms say which blocks are searched, so no others may be settled under their nonce.
    const { payer, nonce, payload } = signed
    const { count } = await tx.paymentAuthorization.updateMany({
      where: { payer, nonce, state: 'held', payload: { equals: payload.authorization } },
      data: { state: 'pending' },
    })
    if (count === 0) throw taken()
    return true
  })
}
