// What an owner, some buyers and a reviewer do in the first nights, through the routes that a visitor uses.

import type { Place } from '@/lib/policy/claims'
import { reviewMessage } from '@/lib/policy/reviews'
import { evmAccount } from '../keys'
import { lastPayment } from '../reputation/last-payment'
import type { Stage } from '../reputation/stage'
import { FIRST_REVIEWER } from '../wallet/personas'
import { callerOf, signInAs } from './visitor'

const CLAIMED = 'api.findwell.test'
const COMPLAINED_OF = 'scribeswift.test'

type Scene = (stage: Stage) => Promise<void>

async function claim(stage: Stage): Promise<void> {
  const owner = await signInAs(stage, `owner of ${CLAIMED}`)
  const { id, state, places } = await owner<{ id: number; state: string; places: Place[] }>('/claims', {
    kind: 'domain',
    service: CLAIMED,
  })
  if (state === 'verified') return
  await stage.fetch('http://publisher.test/publish', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(places[0]),
  })
  await owner(`/claims/${id}/checks`, {})
}

function review(buyer: string, service: string, stars: number, text: string): Scene {
  return async (stage) => {
    const transaction = (await lastPayment(stage, buyer, service))?.transaction
    if (!transaction) return
    const form = { transaction, stars, text, signedAt: stage.time.toISOString() }
    const signature = await evmAccount(buyer).signMessage({
      message: reviewMessage(stage.bureau.url, service, form),
    })
    await (await signInAs(stage, buyer))(`/services/${service}/reviews`, { ...form, signature })
  }
}

function casesOf(stage: Stage): Promise<{ id: number; kind: string; state: string }[]> {
  return callerOf(stage)(`/cases?subject=${COMPLAINED_OF}`)
}

async function complain(stage: Stage): Promise<void> {
  const buyer = 'regular#3'
  const transaction = (await lastPayment(stage, buyer, COMPLAINED_OF))?.transaction
  if (!transaction || (await casesOf(stage)).length > 0) return
  const statement = 'I paid for a transcript of an hour, and it stopped after ten minutes.'
  await (await signInAs(stage, buyer))('/cases', { subject: COMPLAINED_OF, transaction, statement })
}

/** Only where it is the one case, so that a visitor's is never ruled on. */
async function uphold(stage: Stage): Promise<void> {
  const [only, ...others] = await casesOf(stage)
  if (only?.kind !== 'complaint' || only.state !== 'open' || others.length > 0) return
  const reasons = 'The payment is on chain, and the seller has not answered.'
  await (await signInAs(stage, FIRST_REVIEWER))(`/cases/${only.id}/rulings`, {
    stage: 'first',
    outcome: 'upheld',
    reasons,
  })
}

const SCENES: Record<number, Scene> = {
  2: claim,
  4: review('regular#0', CLAIMED, 5, 'Quick, and the snippets need no cleaning.'),
  5: complain,
  6: review('regular#1', CLAIMED, 4, 'Good results. News lags by some hours.'),
  7: review('regular#3', COMPLAINED_OF, 2, 'Accurate on short clips, but long ones get cut off.'),
  9: uphold,
}

/** A night that is played twice is recorded once, and one that no run falls on is not made up. */
export async function playOwners(stage: Stage): Promise<void> {
  await SCENES[stage.night]?.(stage)
}
