import { onceKey } from '@/lib/ledger/append'
import { ENGAGEMENT_EVENTS, type EngagementEvent } from '@/lib/protocols/reputation/outcomes'

/** Two reporters that see one call record it once, and two whose ids happen to be equal do not collide. */
export interface Interaction {
  subject: string
  id: string
  callerHash: string
}

/** An interaction has at most one fact of each kind. */
export type FactKind = 'call' | EngagementEvent

/** What an agent's own gateway says has a key apart, or it could take the place of an independent reporter's fact. */
export function factKey(
  { subject, id, callerHash }: Interaction,
  kind: FactKind,
  isSelfReported: boolean,
): string {
  return onceKey(isSelfReported ? 'own fact' : 'fact', subject, id, callerHash, kind)
}

/** The keys of all that a reporter may have said of an interaction. */
export function reportedFactKeys(interaction: Interaction): string[] {
  return (['call', ...ENGAGEMENT_EVENTS] as const).flatMap((kind) =>
    [false, true].map((isSelfReported) => factKey(interaction, kind, isSelfReported)),
  )
}
