import { type Account, holdsOn } from '@/lib/accounts/sessions'
import { uniqueBy } from '@/lib/core/collections'
import { Refusal } from '@/lib/core/errors'
import { formatUsdc } from '@/lib/core/money'
import { BASE, SOLANA } from '@/lib/core/networks'
import { formatDay, formatTime } from '@/lib/core/time'
import type { Queries } from '@/lib/db/client'
import { DEMAND, type ExclusionRule } from '@/lib/graph/rules'
import { loadPurchases, type Payer, type Purchase } from '@/lib/payments/purchases'
import { historyStart } from '@/lib/payments/transfers'
import type { Bureau } from '@/lib/reputation/bureau'

const NETWORKS = [BASE, SOLANA] as const

/** A payment that lets its payer review or complain. Stored: fields may be added, never changed. */
export interface BuyerPayment {
  network: string
  payer: string
  recipient: string
  transaction: string
  /** In millionths of a USDC. */
  amount: string
  paidAt: string
  /** Whether that wallet's demand was this service's. Anyone can quote a stranger's wallet. */
  isCredited: boolean
  /** Whether the payment graph left in most of what this payer sent that wallet. */
  isIndependent: boolean
  /** Why it is not independent. Null too when the graph could not judge it. */
  rule: ExclusionRule | null
}

interface Candidate {
  payment: BuyerPayment
  obstacle: Refusal | null
}

function payersOf({ wallets }: Account): Payer[] {
  return NETWORKS.flatMap((network) =>
    wallets
      .filter((held) => holdsOn(held, { network, address: held.address }))
      .map(({ address }) => ({ network, address })),
  )
}

async function lastScan(db: Queries): Promise<Date | null> {
  const { _max } = await db.run.aggregate({ where: { publishedAt: { not: null } }, _max: { asOf: true } })
  return _max.asOf
}

function tooNew(): Refusal {
  const detail = 'This payment is too new for the last nightly scan. Try again after the next, at 03:30 UTC.'
  return new Refusal(422, 'payment_too_new', detail)
}

function obstacleTo({ at, amount, fitsPrice }: Purchase, scanned: Date | null, now: Date): Refusal | null {
  if (!scanned || at > scanned.getTime()) return tooNew()
  if (at <= historyStart(now).getTime()) {
    const detail = `This payment, of ${formatDay(at)}, is too old: only those of the last ${DEMAND.historyDays} days count.`
    return new Refusal(422, 'payment_too_old', detail)
  }
  const detail = `${formatUsdc(String(amount))} fits no price that this service has quoted.`
  return fitsPrice ? null : new Refusal(422, 'no_such_price', detail)
}

function paymentOf({ network, address }: Payer, purchase: Purchase): BuyerPayment {
  const { transaction, recipient, amount, at, isCredited, screening } = purchase
  const isIndependent = screening !== null && 2n * screening.independentVolume > screening.volume
  return {
    ...{ network, payer: address, recipient, transaction, amount: String(amount) },
    paidAt: new Date(at).toISOString(),
    isCredited,
    isIndependent,
    rule: isIndependent ? null : (screening?.rule ?? null),
  }
}

async function loadCandidates(
  { db, now }: Bureau,
  account: Account,
  serviceId: string,
  transaction?: string,
): Promise<Candidate[]> {
  const scanned = await lastScan(db)
  const byPayer = payersOf(account).map(async (payer) =>
    (await loadPurchases(db, serviceId, payer, transaction)).map((purchase) => ({
      payment: paymentOf(payer, purchase),
      obstacle: obstacleTo(purchase, scanned, now()),
    })),
  )
  return (await Promise.all(byPayer)).flat()
}

/** Why a transaction holds no verified payment from this account to the service. */
async function whyNone(db: Queries, account: Account, transaction: string): Promise<Refusal> {
  const where = { network: { in: [...NETWORKS] }, transaction }
  if (!(await db.transfer.findFirst({ where }))) {
    const scanned = await lastScan(db)
    const detail = `We know of no payment in that transaction. It may be too new${scanned ? ` for the last nightly scan, of ${formatTime(scanned)}` : ''}, or older than the ${DEMAND.historyDays} days that we keep.`
    return new Refusal(422, 'unknown_payment', detail)
  }
  const OR = payersOf(account).flatMap(({ network, address }) => [
    { network, sender: address },
    { network, payer: address },
  ])
  const own = await db.transfer.findFirst({ where: { ...where, OR }, orderBy: { amount: 'desc' } })
  if (!own) {
    const detail = 'No wallet of this account made that payment. Sign in with the wallet that paid.'
    return new Refusal(403, 'not_payer', detail)
  }
  return own.payer && own.evidence !== null && own.evidence !== 'plain' && !own.amount.isZero()
    ? new Refusal(422, 'wrong_service', 'That payment went to a wallet that this service has never quoted.')
    : new Refusal(422, 'not_a_payment', 'That is a transfer of USDC, but not a verified x402 payment.')
}

/** The latest payments that `requirePurchase` would accept, newest first. */
export async function listPurchases(
  bureau: Bureau,
  account: Account,
  serviceId: string,
): Promise<BuyerPayment[]> {
  const candidates = await loadCandidates(bureau, account, serviceId)
  const payments = candidates.flatMap(({ payment, obstacle }) => (obstacle ? [] : [payment]))
  return uniqueBy(payments, ({ transaction }) => transaction).sort((one, other) =>
    other.paidAt.localeCompare(one.paidAt),
  )
}

/** A verified payment by a wallet of this account, to a wallet that the service quoted, at one of its prices. */
export async function requirePurchase(
  bureau: Bureau,
  account: Account,
  serviceId: string,
  transaction: string,
): Promise<BuyerPayment> {
  const candidates = await loadCandidates(bureau, account, serviceId, transaction)
  const usable = candidates.find(({ obstacle }) => !obstacle)
  if (usable) return usable.payment
  throw candidates[0]?.obstacle ?? (await whyNone(bureau.db, account, transaction))
}
