import type { ReactNode } from 'react'
import { formatUsdc } from '@/lib/core/money'
import { plural } from '@/lib/core/text'
import { formatDay } from '@/lib/core/time'
import type { Notice } from '@/lib/disputes/notices'
import { EXCLUSIONS } from '@/lib/graph/rules'
import type { BuyerPayment } from '@/lib/reviews/purchase'
import type { Review, ReviewVersion } from '@/lib/reviews/read'
import { HideForm } from '../replies/hide-form'
import { AnswerLinks } from '../replies/proceedings'
import { ReplyList } from '../replies/reply-list'
import { chainLabel, shortAddress } from '../ui/format'
import { Rule } from '../ui/rule'
import { Words } from '../ui/words'
import { OnChain } from '../wallet/explorer'
import { Stars } from './stars'

export interface Viewer {
  /** Whether the chains are the real ones. */
  isLive: boolean
  isReviewer: boolean
}

function describeIndependence({ isCredited, isIndependent, rule }: BuyerPayment): string {
  if (!isCredited) return 'Not counted: the wallet paid is not credited to this service'
  if (isIndependent) return 'Independent payer'
  return rule ? `Not independent: ${EXCLUSIONS[rule].label.toLowerCase()}` : 'Payer not screened'
}

function Version({
  said: { stars, at, version, text, payment },
  notice,
  isLive,
}: {
  said: ReviewVersion
  notice: Notice | null
  isLive: boolean
}): ReactNode {
  const chain = { network: payment.network, isLive }
  return (
    <div className="max-w-3xl space-y-1">
      <p className="flex flex-wrap items-baseline gap-x-3 text-sm">
        <Stars stars={stars} />
        <span className="text-xs text-muted">
          {formatDay(at)}
          {version > 1 && `, version ${version}`} ·{' '}
          <Rule id="demand-exclusions">{describeIndependence(payment)}</Rule>
        </span>
      </p>
      <Words text={text} notice={notice} />
      <p className="text-xs text-muted">
        Signed by{' '}
        <OnChain chain={chain} kind="address" id={payment.payer}>
          {shortAddress(payment.payer)}
        </OnChain>
        , which paid {formatUsdc(payment.amount)} on {chainLabel(payment.network)} on{' '}
        {formatDay(payment.paidAt)} in{' '}
        <OnChain chain={chain} kind="tx" id={payment.transaction}>
          {shortAddress(payment.transaction)}
        </OnChain>
        .
      </p>
    </div>
  )
}

export function ReviewItem({ review, viewer }: { review: Review; viewer: Viewer }): ReactNode {
  const { id, service, target, notice, earlier, isByOwner } = review
  return (
    <li id={`review-${id}`} className="border-b border-rule py-3">
      <div className="flex items-baseline justify-between gap-x-4">
        <Version said={review} notice={notice} isLive={viewer.isLive} />
        <AnswerLinks of={{ subject: service, target }} about={`review ${id}`} />
      </div>
      {isByOwner && (
        <p className="mt-1 text-xs font-medium">
          Its author has since claimed this service, so it does not count.
        </p>
      )}
      {earlier.length > 0 && (
        <details className="mt-1">
          <summary className="text-xs text-accent">{plural(earlier.length, 'earlier version')}</summary>
          <div className="my-2 space-y-3 pl-4">
            {earlier.map((said) => (
              <Version key={said.version} said={said} notice={notice} isLive={viewer.isLive} />
            ))}
          </div>
        </details>
      )}
      {viewer.isReviewer && !notice && <HideForm item={`review:${id}`} />}
      <ReplyList replies={review.replies} />
    </li>
  )
}
