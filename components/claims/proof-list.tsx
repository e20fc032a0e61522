import type { ReactNode } from 'react'
import { formatDay, formatTime } from '@/lib/core/time'
import { proofPath } from '@/lib/policy/claims'
import { describeProof, type ProofState, type PublicProof, ROLES } from '@/lib/policy/proofs'
import { Code } from '../ui/layout'
import { Link } from '../ui/link'

const STATE_COLOURS: Record<ProofState, string> = {
  pending: 'text-accent',
  verified: 'text-reliable',
  lapsed: 'text-failing',
  withdrawn: 'text-muted',
}

function describeTimes({ state, verifiedAt, endedAt, checkedAt }: PublicProof): string {
  if (state === 'pending') return checkedAt ? `Last checked ${formatTime(checkedAt)}.` : 'Not checked yet.'
  return [
    verifiedAt && `Verified ${formatDay(verifiedAt)}.`,
    endedAt && `${state === 'lapsed' ? 'Lapsed' : 'Ended'} ${formatDay(endedAt)}.`,
    checkedAt && `Last checked ${formatTime(checkedAt)}.`,
  ]
    .filter(Boolean)
    .join(' ')
}

function describeStanding(proof: PublicProof): string {
  if (proof.state === 'pending') return describeProof({ ...proof, method: null })
  return `${proof.state === 'verified' ? '' : 'No longer in force. '}${describeProof(proof)}`
}

/** What was proven and when, and what the last check found if that adds anything. */
export function ProofRecord({ proof }: { proof: PublicProof }): ReactNode {
  const { state, finding, message, signature } = proof
  return (
    <div className="min-w-0 space-y-1 text-sm wrap-anywhere">
      <p className={state === 'verified' ? '' : 'text-muted'}>{describeStanding(proof)}</p>
      {state === 'lapsed' && <p>{finding}</p>}
      <p className="text-xs text-muted">
        {describeTimes(proof)} {state === 'verified' && finding}
      </p>
      {message && signature && (
        <details>
          <summary className="text-xs text-accent">The signed message</summary>
          <div className="mt-2 space-y-2">
            <Code>{message}</Code>
            <Code>{signature}</Code>
          </div>
        </details>
      )}
    </div>
  )
}

export function ProofStanding({ proof: { role, state } }: { proof: PublicProof }): ReactNode {
  return (
    <>
      <span className="font-medium">{ROLES[role].label}</span>{' '}
      <span className={`text-xs font-medium capitalize ${STATE_COLOURS[state]}`}>· {state}</span>
    </>
  )
}

/** An account's own list names each subject, and leads to where the claim is checked or withdrawn. */
export function ProofList({ proofs, isOwn }: { proofs: PublicProof[]; isOwn?: boolean }): ReactNode {
  return (
    <ul>
      {proofs.map((proof) => (
        <li
          key={proof.id}
          className="grid gap-x-6 gap-y-1 border-b border-rule py-3 text-sm sm:grid-cols-[14rem_minmax(0,1fr)]"
        >
          <p className="wrap-anywhere">
            <ProofStanding proof={proof} />
            {isOwn && (
              <Link href={proofPath(proof.id)} className="link block">
                {proof.subject}
              </Link>
            )}
          </p>
          <ProofRecord proof={proof} />
        </li>
      ))}
    </ul>
  )
}
