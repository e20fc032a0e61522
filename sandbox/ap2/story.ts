import type { Issuer } from '@/lib/ap2/issuers'
import { dig } from '@/lib/core/json'
import { allEnded } from '@/lib/core/promises'
import { type IssuerKey, thumbprintOf } from '@/lib/protocols/ap2/keys'
import type { IssuerRole } from '@/lib/protocols/ap2/policy'
import { verifyPurchase } from '@/lib/protocols/ap2/purchase'
import type { Submission } from '@/lib/protocols/ap2/verify'
import { unixSeconds } from '../clock'
import type { Stage } from '../reputation/stage'
import { seededBytes } from '../seeded'
import { turnOf } from '../turns'
import { AGENT_PROVIDER, BANK, BUYERS, PROCESSOR, SHOPS, type Shop } from './cast'
import { type Order, presentMandate, siteOf } from './mandates'
import { publicKeyOf, referenceOf, signJwt } from './signing'

const MANDATE_ISSUERS = [AGENT_PROVIDER, BANK]

function verifierOf(shop: Shop): string {
  return shop.kind === 'payment' ? PROCESSOR : siteOf(shop)
}

function keyOf(issuer: string, role: IssuerRole): IssuerKey {
  const jwk = publicKeyOf(issuer)
  return { issuer, role, jwk, thumbprint: thumbprintOf(jwk) }
}

/** For the bureau's operator to trust. */
export function issuers(): Issuer[] {
  const roles = new Map<string, IssuerRole>([
    ...MANDATE_ISSUERS.map((issuer) => [issuer, 'mandates'] as const),
    ...SHOPS.map((shop) => [verifierOf(shop), `${shop.kind}-receipts`] as const),
  ])
  return [...roles].map(([id, role]) => ({ id, role, keys: [publicKeyOf(id)] }))
}

/** The shop or its processor checks the mandate, and says how the sale ended. */
async function answer({ id, shop, at }: Order, mandate: string, error: string | null): Promise<string> {
  const keys = MANDATE_ISSUERS.map((issuer) => keyOf(issuer, 'mandates'))
  await verifyPurchase({ mandate }, { kind: shop.kind, keys, at })
  const isPayment = shop.kind === 'payment'
  const confirmations = isPayment
    ? { psp_confirmation_id: id, network_confirmation_id: id }
    : { order_id: id }
  return signJwt(verifierOf(shop), {
    iss: verifierOf(shop),
    iat: at,
    reference: referenceOf(mandate),
    ...(isPayment && { payment_id: id }),
    ...(error
      ? { status: 'Error', error, error_description: 'The sale did not go through.' }
      : { status: 'Success', ...confirmations }),
  })
}

async function submit({ bureau }: Stage, submission: Submission): Promise<void> {
  const reply = await bureau.fetch(new URL('/api/v1/ap2/receipts', bureau.url), {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(submission),
  })
  const body: unknown = await reply.json()
  if (!reply.ok) throw new Error(`An AP2 receipt was refused: ${dig(body, 'detail')}`)
}

async function sell(stage: Stage, shop: Shop): Promise<void> {
  const sale = stage.night / shop.every
  const order = {
    id: seededBytes('ap2-order', shop.host, stage.night).toString('hex', 0, 16),
    shop,
    buyer: turnOf(BUYERS, sale),
    at: unixSeconds(stage.time),
  }
  const presented = presentMandate(order)
  const receipt = await answer(order, presented.mandate, shop.errors?.at(sale % shop.errors.length) ?? null)
  await submit(stage, { ...presented, receipt })
}

export async function playReceipts(stage: Stage): Promise<void> {
  await allEnded(SHOPS.filter(({ every }) => stage.night % every === 0).map((shop) => sell(stage, shop)))
}
