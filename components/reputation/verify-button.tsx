'use client'

import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { formatTime } from '@/lib/core/time'
import type { KeySet, SignedOrganizationReport, SignedReport } from '@/lib/protocols/reputation/reports'
import { Problem } from '../ui/layout'
import { verifyHere } from './verify-here'

type Envelope = SignedReport | SignedOrganizationReport

interface Props {
  envelope: Envelope
  /** What the page says that it is about. */
  asked: { subject: string; capability: string | null } | { anchor: string }
}

function verify({ envelope, asked }: Props): Promise<KeySet> {
  return verifyHere(({ ORGANIZATION_REPORT, REPORT, verifyReport }, pin) =>
    verifyReport(envelope, 'report' in envelope ? REPORT : ORGANIZATION_REPORT, {
      ...pin,
      now: new Date(),
      asked,
    }),
  )
}

function Verified({ envelope, keySet }: { envelope: Envelope; keySet: KeySet }): ReactNode {
  const { bureau, expires_at } = 'report' in envelope ? envelope.report : envelope.organization_report
  const { status } = keySet.key_set.find(({ kid }) => kid === envelope.bureau_kid) ?? {}
  return (
    <div className="space-y-1.5 rounded-sm border border-reliable bg-card px-4 py-3 wrap-anywhere">
      <p className="font-medium text-reliable">Verified in this browser.</p>
      <p>
        The report shown is signed by key <code className="font-mono text-xs">{envelope.bureau_kid}</code>,
        which {location.origin}/api/bureau-key lists as {status}. It names the bureau {bureau}
        {bureau !== location.origin && ', as that key set does'}, is about what this page asked for, and holds
        until {formatTime(expires_at)}.
      </p>
      <p className="text-xs text-muted">
        The Ed25519 key is <code className="font-mono">{envelope.bureau_key}</code>. It came from this site,
        as the verifier did, and no figure was recomputed. For a check that does not rest on us, use the
        command line with a key that you have pinned.
      </p>
    </div>
  )
}

export function VerifyButton({ envelope, asked }: Props): ReactNode {
  const { mutate, data, error, isPending } = useMutation({ mutationFn: verify, networkMode: 'always' })
  return (
    <div className="text-sm">
      <button
        type="button"
        aria-disabled={isPending}
        onClick={() => isPending || mutate({ envelope, asked })}
        className="button"
      >
        {isPending ? 'Verifying…' : 'Verify the signature'}
      </button>
      <noscript>
        <p className="mt-2">This button needs JavaScript. The command line makes the same check.</p>
      </noscript>
      <div aria-live="polite" className="max-w-3xl *:mt-3">
        {error && <Problem>{error.message}</Problem>}
        {data && <Verified envelope={envelope} keySet={data} />}
      </div>
    </div>
  )
}
