import type { Queries } from '@/lib/db/client'
import { appealDeadline, type EventType, type RulingOutcome, type Stage } from '@/lib/policy/case-moves'
import type { Party } from '@/lib/policy/proofs'
import { type Reply, repliesTo } from '@/lib/replies/read'
import type { Fact } from './kinds/kind'
import { type CorrectionView, listCorrections } from './log'
import { loadNotices, type Notice } from './notices'
import { type CaseSummary, summaryOf } from './read'
import type { CaseRecord } from './records'

export interface EventView {
  id: number
  type: EventType
  at: string
  party: Party
  /** Null once it is hidden. */
  text: string | null
  notice: Notice | null
  stage: Stage | null
  outcome: RulingOutcome | null
  facts: Fact[]
}

/** All that is public of a case. */
export interface CaseFile extends CaseSummary {
  exhibit: { href: string; facts: Fact[] }
  /** In words. */
  remedy: string
  isPayerIndependent: boolean | null
  /** Null unless it can be appealed now. */
  appealBy: string | null
  events: EventView[]
  corrections: CorrectionView[]
  replies: Reply[]
}

export async function caseFileOf(db: Queries, record: CaseRecord, now: Date): Promise<CaseFile> {
  const { id, subject, exhibit, events } = record
  const [notices, { corrections }, replies] = await Promise.all([
    loadNotices(
      db,
      events.map((event) => `event:${event.id}` as const),
    ),
    listCorrections(db, { caseId: id }, { offset: 0, limit: 2 }),
    repliesTo(db, [subject], [`case:${id}`]),
  ])
  const deadline = appealDeadline(record)
  return {
    ...summaryOf(record, now),
    exhibit: { href: exhibit.href, facts: exhibit.facts },
    remedy: exhibit.effect,
    isPayerIndependent: exhibit.isIndependent ?? null,
    appealBy: deadline && now <= deadline ? deadline.toISOString() : null,
    events: events.map(
      ({ id, type, at, party, text, detail: { stage = null, outcome = null, facts = [] } }) => {
        const notice = notices.get(`event:${id}`) ?? null
        return {
          id,
          type,
          at: at.toISOString(),
          party,
          text: notice ? null : text,
          notice,
          stage,
          outcome,
          facts,
        }
      },
    ),
    corrections,
    replies,
  }
}
