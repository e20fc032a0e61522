'use client'

import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { CLAIM_RULES } from '@/lib/policy/claims'
import { callApi } from '../ui/call-api'
import { Copyable } from '../ui/copyable'
import { Problem } from '../ui/layout'

/** Not a `Form`, whose refresh would turn the page into the signed-in one before the key had been kept. */
export function NewAccount({ next }: { next: string }): ReactNode {
  const { data, error, isPending, mutate } = useMutation({
    mutationFn: () => callApi<{ data: { accountKey: string } }>('/api/v1/accounts', undefined, 'POST'),
    networkMode: 'always',
  })
  return (
    <div className="space-y-3 text-sm leading-relaxed">
      {!data && (
        <button
          type="button"
          aria-disabled={isPending}
          onClick={() => isPending || mutate()}
          className="button"
        >
          Make an account with a key
        </button>
      )}
      <div aria-live="polite">
        {error && !data && <Problem>{error.message}</Problem>}
        {data && (
          <div className="space-y-3 rounded-sm border border-accent px-4 py-3">
            <p>
              <strong className="font-semibold">Keep this account key.</strong> It is how you sign in again,
              and we cannot show it twice. After {CLAIM_RULES.unprovenDays} days, an account with no webhook,
              proof or wallet is forgotten.
            </p>
            <Copyable label="Key">{data.data.accountKey}</Copyable>
            {/* A full load, since the router may hold that page as a stranger saw it. */}
            <a href={next} className="button inline-flex items-center">
              I have kept it. Go on
            </a>
          </div>
        )}
      </div>
    </div>
  )
}
