'use client'

import type { ReactNode } from 'react'
import { formatTime } from '@/lib/core/time'
import type { KeySet, SignedOrganizationReport, SignedReport } from '@/lib/protocols/reputation/reports'
import { VerifyControl } from './verify-control'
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
    <>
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
    </>
  )
}

export function VerifyButton(props: Props): ReactNode {
  return (
    <VerifyControl
      verify={() => verify(props)}
      explain={(keySet) => <Verified envelope={props.envelope} keySet={keySet} />}
    />
  )
}
