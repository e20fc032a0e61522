'use client'

import { type ReactNode, useState } from 'react'
import { formatUsdc } from '@/lib/core/money'
import { servicePath } from '@/lib/core/paths'
import { formatCount, plural } from '@/lib/core/text'
import { formatTime } from '@/lib/core/time'
import { TEXT_LIMITS } from '@/lib/policy/fields'
import { REVIEWS, reviewMessage, unsignedReview } from '@/lib/policy/reviews'
import { readForm } from '@/lib/protocols/reputation/read-form'
import type { BuyerPayment } from '@/lib/reviews/purchase'
import { ProseField, SelectField } from '../forms/fields'
import { type Fields, Form } from '../forms/form'
import { type BrowserWallet, WalletChoice } from '../signing/wallet-choice'
import { callApi } from '../ui/call-api'
import { chainLabel, shortAddress } from '../ui/format'
import { drawStars } from './stars'

interface Props {
  /** This site's public origin, which the signature names. */
  site: string
  service: string
  payments: BuyerPayment[]
}

const STARS = Array.from({ length: REVIEWS.stars }, (_, index) => REVIEWS.stars - index)

function describePayment({ amount, paidAt, network, transaction }: BuyerPayment): string {
  return `${formatUsdc(amount)}, ${formatTime(paidAt)}, ${chainLabel(network)} ${shortAddress(transaction)}`
}

export function ReviewForm({ site, service, payments }: Props): ReactNode {
  const [wallet, setWallet] = useState<BrowserWallet | null>(null)

  async function publish({ transaction, stars, text }: Fields): Promise<{ data: { id: number } }> {
    const signedAt = new Date().toISOString()
    const review = readForm(unsignedReview, { transaction, stars: Number(stars), text, signedAt })
    const payer = payments.find((payment) => payment.transaction === transaction)?.payer
    if (!wallet || wallet.address !== payer)
      throw new Error(`Connect ${payer} first: the wallet that made this payment signs the review.`)
    const signature = await wallet.sign(reviewMessage(site, service, review))
    return callApi(`/api/v1${servicePath(service)}/reviews`, { ...review, signature })
  }

  return (
    <Form
      action="Sign and publish"
      draft={`review ${service}`}
      send={publish}
      next={({ data }) => `${servicePath(service)}#review-${data.id}`}
    >
      <SelectField name="transaction" label="Your payment" required>
        {payments.map((payment) => (
          <option key={payment.transaction} value={payment.transaction}>
            {describePayment(payment)}
          </option>
        ))}
      </SelectField>
      <SelectField name="stars" label="Stars" required>
        <option value="">Choose…</option>
        {STARS.map((stars) => (
          <option key={stars} value={stars}>
            {drawStars(stars)} {plural(stars, 'star')}
          </option>
        ))}
      </SelectField>
      <ProseField
        name="text"
        label="Your review"
        required
        hint={`Plain text, of up to ${formatCount(TEXT_LIMITS.prose)} characters.`}
      />
      <fieldset className="min-w-0">
        <legend className="mb-1.5 font-medium">The wallet that paid</legend>
        <WalletChoice onChange={setWallet} />
      </fieldset>
    </Form>
  )
}
