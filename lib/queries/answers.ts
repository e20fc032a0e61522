import type { Slice } from '@/lib/core/collections'
import type { Database } from '@/lib/db/client'
import { type CaseSummary, listCases } from '@/lib/disputes/read'
import { listReplies, type Reply } from '@/lib/replies/read'
import { listReviews, type Review, type ReviewTally, tallyReviews } from '@/lib/reviews/read'
import { type AnsweredEntry, listAnsweredEntries } from './proceedings'
import type { ServiceRow } from './services'

const CASES_SHOWN = 10

/** What owners and buyers have said of a service, for its page. */
interface Answers {
  entries: AnsweredEntry[]
  tally: ReviewTally
  reviews: Review[]
  cases: { cases: CaseSummary[]; total: number }
  /** The replies whose targets are not on the page. */
  remaining: { replies: Reply[]; total: number }
}

export async function loadAnswers(
  db: Database,
  { id, proceedings, categoryProceedings }: ServiceRow,
  slices: { reviews: Slice; replies: Slice },
): Promise<Answers> {
  const [entries, tally, reviews, cases] = await Promise.all([
    listAnsweredEntries(db, id),
    tallyReviews(db, id),
    listReviews(db, id, slices.reviews),
    listCases(db, { subjects: [id] }, { offset: 0, limit: CASES_SHOWN }),
  ])
  const shown = [proceedings, categoryProceedings, ...entries, ...reviews].flatMap(({ replies }) => replies)
  const remaining = await listReplies(
    db,
    { subject: id, except: shown.map((reply) => reply.id) },
    { account: null, now: new Date() },
    slices.replies,
  )
  return { entries, tally, reviews, cases, remaining }
}
