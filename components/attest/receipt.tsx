import type { ReactNode } from 'react'
import { reputationPath } from '@/lib/core/paths'
import { formatCount } from '@/lib/core/text'
import { EXCLUSIONS, POLICY } from '@/lib/protocols/reputation/policy'
import type { Receipt } from '@/lib/protocols/reputation/reports'
import { Link } from '../ui/link'

const WHY_NOT_SCORED: Record<string, string> = {
  ...EXCLUSIONS,
  ceiling: `This wallet, or one with the same funder, already has a scored verdict on this service within ${POLICY.ceiling.days} days of this payment.`,
}

interface Props {
  receipt: Receipt
  subject: string
  capability: string
}

export function AttestationReceipt({ receipt, subject, capability }: Props): ReactNode {
  // A payment's first attestation comes after the fact that witnesses it.
  const entry = receipt.entries.at(-1)
  if (!entry) return null
  const { seq, entry_hash, excluded } = entry
  return (
    <div className="space-y-1.5 rounded-sm border border-rule bg-card p-4 wrap-anywhere">
      <p className="font-medium">{excluded ? 'Recorded, and not scored.' : 'Recorded and scored.'}</p>
      {excluded && <p>{WHY_NOT_SCORED[excluded] ?? `The reason given is ${excluded}.`}</p>}
      <p className="text-muted">
        It is entry {formatCount(seq)} of the ledger, with the hash{' '}
        <span className="font-mono text-xs">{entry_hash}</span>. To change your verdict, attest the same
        payment again: the last one stands.
      </p>
      <p>
        <Link href={reputationPath(subject, capability)} className="link">
          See the report
        </Link>
      </p>
    </div>
  )
}
