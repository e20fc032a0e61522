import { groupBy } from '@/lib/core/collections'
import type { Queries } from '@/lib/db/client'
import { type CaseSummary, casesOn } from '@/lib/disputes/read'
import { spellTarget, type Target } from '@/lib/policy/targets'
import { type Reply, repliesTo } from './read'

const MOST_CORRECTIONS = 1000

/** One published thing, and all that has been said of it. */
export interface Proceedings {
  /** The service that can answer it. Null if none can. */
  subject: string | null
  target: string
  /** The case that waits for a ruling. The figure counts meanwhile. */
  underReview: CaseSummary | null
  /** The latest that no appeal has reversed. */
  correction: { caseId: number; summary: string; at: string } | null
  replies: Reply[]
}

export interface Asked {
  /** More than one only for a wallet's exclusion, which any of the wallet's services may answer. */
  subjects: string[]
  target: Target
}

/** A correction stands during an appeal, so a case's state does not tell. */
const IN_FORCE = { isReversal: false, case: { corrections: { none: { isReversal: true } } } } as const

function finder<Row extends { subject: string; target: string }>(rows: Row[]): (one: Asked) => Row[] {
  const byTarget = groupBy(rows, ({ target }) => target)
  return ({ subjects, target }) =>
    byTarget.get(spellTarget(target))?.filter(({ subject }) => subjects.includes(subject)) ?? []
}

/** Reads what was said of many things in a few queries, and gives a function that tells it of any of them. */
export async function loadProceedings(db: Queries, all: Asked[]): Promise<(one: Asked) => Proceedings> {
  const subjects = [...new Set(all.flatMap((one) => one.subjects))]
  const targets = [...new Set(all.map(({ target }) => spellTarget(target)))]
  const [cases, corrections, replies] =
    all.length === 0
      ? [[], [], []]
      : await Promise.all([
          casesOn(db, subjects, targets),
          db.correction.findMany({
            where: { subject: { in: subjects }, target: { in: targets }, ...IN_FORCE },
            orderBy: { id: 'desc' },
            take: MOST_CORRECTIONS,
          }),
          repliesTo(db, subjects, targets),
        ])
  const [casesOf, correctionsOf, repliesOf] = [finder(cases), finder(corrections), finder(replies)]
  return (one) => {
    const [correction] = correctionsOf(one)
    return {
      subject: one.subjects[0] ?? null,
      target: spellTarget(one.target),
      underReview: casesOf(one).find(({ closedAt }) => closedAt === null) ?? null,
      correction: correction
        ? { caseId: correction.caseId, summary: correction.summary, at: correction.at.toISOString() }
        : null,
      replies: repliesOf(one),
    }
  }
}
