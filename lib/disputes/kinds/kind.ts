import type { Slice } from '@/lib/core/collections'
import { Refusal } from '@/lib/core/errors'
import type { Run } from '@/lib/core/run'
import type { Queries } from '@/lib/db/client'
import type { HeldLedger } from '@/lib/ledger/append'
import type { Remedy, RemedyOf } from '@/lib/policy/cases'
import type { PublicProof } from '@/lib/policy/proofs'
import type { TargetOf } from '@/lib/policy/targets'
import type { DataError } from '@/lib/protocols/reputation/policy'
import type { Bureau } from '@/lib/reputation/bureau'

export type Fact = [label: string, value: string]

/** The thing in question as it stood, in terms that anyone may see. Stored: fields may be added, never changed. */
export interface Exhibit {
  title: string
  /** The page of this site that holds the evidence. */
  href: string
  facts: Fact[]
  /** For a thing that can change, and can then be disputed anew. */
  version?: string
  /** For a thing that has several targets, such as a finding of several reports: what they share. */
  key?: string
  /** Of a complaint: whether its payer is independent of the seller. */
  isIndependent?: boolean
  /** What to probe again. */
  endpointId?: number
  /** What to read from the chain again. */
  transactions?: string[]
}

export interface Remeasurement {
  text: string
  facts: Fact[]
}

/** What a dispute asks for, where its kind leaves a choice. */
export interface Wish {
  /** A category's id, or `none`. */
  category?: string
  reason?: DataError
  /** Consent to what a matter's `disclosure` says. */
  disclose?: boolean
}

export interface Question {
  name: 'category' | 'reason'
  label: string
  hint: string
  options: [value: string, label: string][]
}

/** A remedy, and the same in words. */
export interface Relief {
  remedy: Remedy
  effect: string
}

export interface Inquiry {
  db: Queries
  /** The latest published run. Before the first, its id is 0. */
  run: Run
  now: Date
  subject: string
  /** Those by which the inquirer may dispute. With none, only what is public is found. */
  proofs: PublicProof[]
}

export interface Matter {
  exhibit: Exhibit
  /** Why it cannot be disputed, if it cannot. */
  objection?: Refusal | false
  /** The proofs that give a say in it, and what to tell anyone else. By default, any does. */
  reserved?: { to(proof: PublicProof): boolean; why: string }
  /** What a case would make public before its time, in a sentence or two. */
  disclosure?: string
  reliefFor(wish: Wish): Relief
}

interface Retrial<Kind extends Remedy['kind']> {
  run: Run
  subject: string
  remedy: RemedyOf<Kind>
  exhibit: Exhibit
  signal: AbortSignal
}

/** The ruling that upheld a case. */
export interface Decision {
  caseId: number
  reviewerId: string
  reviewer: string
  reasons: string
}

export type DisputableKind = Exclude<Remedy['kind'], 'payment'>

/** One kind of thing that an owner can dispute. */
export interface Disputable<Kind extends DisputableKind> {
  /** Heads the list of a subject's, and says why that may be empty. */
  heading: string
  whenNone: string
  question?: Question
  /** Those that can be disputed, the latest or largest first. */
  list(inquiry: Inquiry, slice: Slice): Promise<{ target: TargetOf<Kind>; title: string; note?: string }[]>
  /** Null unless it exists, is published and is the subject's. */
  examine(inquiry: Inquiry, target: TargetOf<Kind>): Promise<Matter | null>
  remeasure(bureau: Bureau, retrial: Retrial<Kind>): Promise<Remeasurement>
  /** Makes what a correction changes at once, in its transaction, and says what that was. The next run does the rest. */
  enact?(
    ledger: HeldLedger,
    subject: string,
    remedy: RemedyOf<Kind>,
    now: Date,
    decision: Decision,
  ): Promise<Fact[]>
}

export function indisputable(why: string): Refusal {
  return new Refusal(422, 'not_disputable', why)
}

export function requireAnswer<Answer>(answer: Answer | undefined, { name, options }: Question): Answer {
  if (answer !== undefined) return answer
  const values = options.map(([value]) => value).join(', ')
  throw new Refusal(422, 'invalid_input', `${name} must be one of ${values}.`)
}
