'use client'

import type { ReactNode } from 'react'
import { dig } from '@/lib/core/json'
import { auditPath } from '@/lib/core/paths'
import { AUDIT_REPORT } from '@/lib/policy/audits'
import type { Seal } from '@/lib/protocols/reputation/reports'
import { VerifyControl } from '../reputation/verify-control'
import { verifyHere } from '../reputation/verify-here'
import { callApi } from '../ui/call-api'

/** What the page says that the report is. */
interface Props {
  auditId: number
  contentHash: string
}

/** Gives the id of the key that signed it. */
async function verify({ auditId, contentHash }: Props): Promise<string> {
  const envelope = await callApi<Seal>(`/api/v1${auditPath(auditId)}/report`)
  await verifyHere(({ openEnvelope, VerificationError }, pin) => {
    const report = openEnvelope(envelope, AUDIT_REPORT, pin)
    if (report.id !== auditId || dig(report, 'analysis', 'contentHash') !== contentHash)
      throw new VerificationError('the signed report is not the one on this page')
  })
  return envelope.bureau_kid
}

export function VerifyButton(props: Props): ReactNode {
  return (
    <VerifyControl
      verify={() => verify(props)}
      explain={(kid) => (
        <p>
          Report {props.auditId}, of the content hash above, is signed by key{' '}
          <code className="font-mono text-xs">{kid}</code>. The key and the verifier came from this site. For
          a check that does not rest on us, use the command line with a key that you have pinned.
        </p>
      )}
    />
  )
}
