import type { DeclaredPromise } from '@/lib/protocols/reputation/entries'
import type { Declaration, Withdrawal } from './events'

export type EnrolmentAct = Declaration | Withdrawal

export interface Enrolment {
  /** An agent that is cooling off is still enrolled in every way. */
  status: 'unenrolled' | 'enrolled' | 'cooling_off' | 'withdrawn'
  /** When it first enrolled. Rejoining does not move this. */
  enrolledAt: number | null
  /** The request that stands. Rejoining ends it. */
  withdrawal: Withdrawal | null
  /** Every capability that it has ever declared: dropping one hides nothing. */
  capabilities: string[]
  promises: (DeclaredPromise & { isCurrent: boolean })[]
}

/** The acts are in the ledger's order. */
export function enrolmentOf(acts: readonly EnrolmentAct[], now: number): Enrolment {
  const declarations = acts.filter((act) => act.kind !== 'withdrew')
  const last = acts.findLast(({ kind }) => kind !== 'amended')
  const withdrawal = last?.kind === 'withdrew' ? last : null
  const current = new Set(declarations.at(-1)?.promises.map(({ id }) => id))
  const promises = new Map(declarations.flatMap((act) => act.promises.map((one) => [one.id, one] as const)))
  const leaving = withdrawal && (now < withdrawal.effectiveAt ? 'cooling_off' : 'withdrawn')
  return {
    status: leaving ?? (last ? 'enrolled' : 'unenrolled'),
    enrolledAt: declarations[0]?.at ?? null,
    withdrawal,
    capabilities: [...new Set(declarations.flatMap((act) => act.capabilities))],
    promises: Array.from(promises.values(), (one) => ({ ...one, isCurrent: current.has(one.id) })),
  }
}

/** Whether quality evidence about the agent is taken now. */
export function takesEvidence({ status }: Enrolment): boolean {
  return status === 'enrolled' || status === 'cooling_off'
}
