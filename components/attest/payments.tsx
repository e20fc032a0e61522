'use client'

import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { formatUsdc } from '@/lib/core/money'
import { servicePath, withQuery } from '@/lib/core/paths'
import { formatTime } from '@/lib/core/time'
import type { AttestablePayment } from '@/lib/protocols/reputation/attestation-forms'
import { Choice } from '../forms/choice'
import { callApi } from '../ui/call-api'
import { chainLabel, shortAddress } from '../ui/format'
import { Problem } from '../ui/layout'

/** The wallet's payments to the service, to choose one from. */
export function Payments({ subject, payer }: { subject: string; payer: string }): ReactNode {
  const path = withQuery(`/api/v1${servicePath(subject)}/reputation/payments`, { payer })
  const {
    data: payments,
    error,
    refetch,
  } = useQuery({
    queryKey: [path],
    queryFn: async () => (await callApi<{ data: AttestablePayment[] }>(path)).data,
    networkMode: 'always',
    retry: false,
    // Focus returns from the wallet's window at every signature.
    refetchOnWindowFocus: false,
  })
  if (!payments) {
    return error ? (
      <Problem>
        Its payments could not be listed. {error.message}{' '}
        <button type="button" onClick={() => refetch()} className="link">
          Try again
        </button>
      </Problem>
    ) : (
      <p className="text-muted">Looking for its payments…</p>
    )
  }
  return (
    <>
      {payments.every(({ obstacle }) => obstacle) && (
        <p className="mb-2 rounded-sm bg-wash px-3 py-2 leading-relaxed wrap-anywhere">
          {payments.length === 0
            ? `We have seen no payment from this wallet to ${subject} on Base. Payments are read each night, so a new one appears after the next run.`
            : 'None of these payments can witness an attestation. Each says why.'}
        </p>
      )}
      <div className="space-y-1.5">
        {payments.map(({ interactionId, network, transaction, paidAt, amount, obstacle, praiseObstacle }) => (
          <Choice key={interactionId} name="payment" value={interactionId} isDisabled={obstacle !== null}>
            <span className="flex flex-wrap items-baseline justify-between gap-x-3">
              <span>
                {formatUsdc(amount)} on {formatTime(paidAt)}
              </span>
              <span title={transaction} className="text-xs text-muted">
                {chainLabel(network)} <span className="font-mono">{shortAddress(transaction)}</span>
              </span>
            </span>
            <span className="block text-xs text-muted">{(obstacle ?? praiseObstacle)?.detail}</span>
          </Choice>
        ))}
      </div>
    </>
  )
}
