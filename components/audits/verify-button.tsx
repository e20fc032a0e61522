'use client'

import type { ReactNode } from 'react'
import { dig } from '@/lib/core/json'
import { auditPath } from '@/lib/core/paths'
import { AUDIT_REPORT } from '@/lib/policy/audits'
import type { KeySet, Seal } from '@/lib/protocols/reputation/reports'
import { Form } from '../forms/form'
import { callApi } from '../ui/call-api'

/** What the page says that the report is. */
interface Props {
  auditId: number
  contentHash: string
}

/** Gives the id of the key that signed it. */
async function verify({ auditId, contentHash }: Props): Promise<string> {
  const [{ openEnvelope, VerificationError }, { bureau, key_set: keys }, envelope] = await Promise.all([
    import('@/lib/protocols/reputation/envelope'),
    callApi<KeySet>('/api/bureau-key'),
    callApi<Seal>(`/api/v1${auditPath(auditId)}/report`),
  ]).catch((error: Error) => {
    throw new Error(`Nothing was checked. ${error.message}`)
  })
  // Null would tell the verifier to leave that step out.
  if (typeof bureau !== 'string' || !Array.isArray(keys))
    throw new Error('Nothing was checked, since /api/bureau-key did not answer with a key set.')
  try {
    const report = openEnvelope(envelope, AUDIT_REPORT, { bureau, keys })
    if (report.id !== auditId || dig(report, 'analysis', 'contentHash') !== contentHash)
      throw new VerificationError('the signed report is not the one on this page')
    return envelope.bureau_kid
  } catch (error) {
    throw error instanceof VerificationError
      ? new Error(`Not verified: ${error.message}. Do not rely on it.`)
      : error
  }
}

export function VerifyButton(props: Props): ReactNode {
  return (
    <Form
      action="Verify the signature"
      send={() => verify(props)}
      done={(kid) => (
        <p className="rounded-sm border border-reliable bg-card px-4 py-3 wrap-anywhere">
          <strong className="block font-medium text-reliable">Verified in this browser.</strong>
          Report {props.auditId}, of the content hash above, is signed by key{' '}
          <code className="font-mono text-xs">{kid}</code>. The key and the verifier came from this site. For
          a check that does not rest on us, use the command line with a key that you have pinned.
        </p>
      )}
    />
  )
}
