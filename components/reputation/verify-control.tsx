'use client'

import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { Problem } from '../ui/layout'

interface Props<Result> {
  /** It fails with an error that is fit to show. */
  verify(): Promise<Result>
  /** What to say under the heading once it has passed. */
  explain(result: Result): ReactNode
}

/** Not a `Form`: a check changes nothing, so the page need not be rendered again. */
export function VerifyControl<Result>({ verify, explain }: Props<Result>): ReactNode {
  const { mutate, data, error, isPending, isSuccess } = useMutation({
    mutationFn: verify,
    networkMode: 'always',
  })
  return (
    <div className="text-sm">
      <button
        type="button"
        aria-disabled={isPending}
        onClick={() => isPending || mutate()}
        className="button"
      >
        {isPending ? 'Verifying…' : 'Verify the signature'}
      </button>
      <noscript>
        <p className="mt-2">This button needs JavaScript. The command line makes the same check.</p>
      </noscript>
      <div aria-live="polite" className="max-w-3xl *:mt-3">
        {error && <Problem>{error.message}</Problem>}
        {isSuccess && (
          <div className="space-y-1.5 rounded-sm border border-reliable bg-card px-4 py-3 wrap-anywhere">
            <p className="font-medium text-reliable">Verified in this browser.</p>
            {explain(data)}
          </div>
        )}
      </div>
    </div>
  )
}
