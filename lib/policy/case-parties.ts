// Who may make which move in a case.
import { Refusal } from '@/lib/core/errors'
import { advance, type Docket, type Move, type Step } from './case-moves'
import type { Party, PublicProof } from './proofs'

/** What one account is to one case. */
export interface Capacity {
  accountId: string
  /** Who it was when it opened the case, if it did. */
  opener: Party | null
  /** Its proof of the subject, or why it has none that stands. */
  proof: PublicProof | Refusal
  /** Whether any account has proven control of the subject. */
  hasOwner: boolean
  /** Its name as a reviewer, or why it may not review the case. */
  reviewer: string | Refusal
}

export interface Recusal {
  /** Why the reviewer who asked may not rule on it. */
  bar: string | null
  /** Whether any reviewer may. */
  hasReviewer: boolean
}

export const RULED_FIRST = 'You gave the first ruling, and an appeal goes to another reviewer.'

export function givesControl({ kind }: PublicProof): boolean {
  return kind !== 'wallet'
}

function isInControl(party: Party): boolean {
  return 'proof' in party && givesControl(party.proof)
}

function asLitigant({ opener, proof }: Capacity): Party | Refusal {
  if (opener?.role === 'buyer') return opener
  if (!(proof instanceof Refusal)) return { role: proof.role, proof }
  if (proof.code === 'proof_lapsed') return proof
  return new Refusal(
    403,
    'not_a_party',
    'Only the buyer who complained and the verified owners or authors are parties to a case.',
  )
}

function asReviewer({ reviewer }: Capacity): Party | Refusal {
  return reviewer instanceof Refusal ? reviewer : { role: 'reviewer', name: reviewer }
}

/** In what capacity an account would make a move, whatever the state of the case. */
function partyTo(capacity: Capacity, { type }: Move): Party | Refusal {
  if (type === 'withdrawn')
    return capacity.opener ?? new Refusal(403, 'not_opener', 'Only whoever opened a case may withdraw it.')
  const isReviewing = type === 'ruled' || (type === 'commented' && typeof capacity.reviewer === 'string')
  return isReviewing ? asReviewer(capacity) : asLitigant(capacity)
}

/** An owner may appeal any dispute, so that a wallet holder cannot lose it for them. */
function hasLost({ kind, state }: Docket, { opener }: Capacity, party: Party): boolean {
  if (kind === 'complaint') return (party.role === 'buyer') === (state === 'rejected')
  return opener !== null || isInControl(party)
}

/** Who makes a move and where it leaves the case, or why this account cannot make it now. */
export function judgeMove(
  docket: Docket,
  capacity: Capacity,
  move: Move,
  now: Date,
): { party: Party; step: Step } | Refusal {
  const party = partyTo(capacity, move)
  if (party instanceof Refusal) return party
  const step = advance(docket, move, now)
  if (step instanceof Refusal) return step
  if (move.type === 'ruled' && docket.rulings[0]?.accountId === capacity.accountId)
    return new Refusal(403, 'same_reviewer', RULED_FIRST)
  if (move.type === 'appealed' && !hasLost(docket, capacity, party))
    return new Refusal(403, 'not_the_loser', 'Only the side that lost may appeal.')
  if (move.type === 'appealed' && docket.state === 'upheld' && capacity.hasOwner && !isInControl(party))
    return new Refusal(
      403,
      'needs_control',
      "The service has a verified owner, and its one appeal is the owner's.",
    )
  return { party, step }
}
