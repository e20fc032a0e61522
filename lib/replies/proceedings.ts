import { groupBy } from '@/lib/core/collections'
import type { Queries } from '@/lib/db/client'
import { type CaseSummary, casesOn } from '@/lib/disputes/read'
import { spellTarget, type Target } from '@/lib/policy/targets'
import { REPLIES_PER_TARGET, type Reply, repliesTo } from './read'
import { loadSpellings } from './versions'

const MOST_CORRECTIONS = 1000

/** One published thing, and all that has been said of it. */
export interface Proceedings {
  /** The service or repository that can answer it. Null if none can. */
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

type Finder<Row> = (subjects: string[], targets: string[]) => Row[]

function finder<Row extends { subject: string; target: string }>(rows: Row[]): Finder<Row> {
  const byTarget = groupBy(rows, ({ target }) => target)
  return (subjects, targets) =>
    targets
      .flatMap((target) => byTarget.get(target) ?? [])
      .filter(({ subject }) => subjects.includes(subject))
}

/** Whoever has answered a finding in several reports is shown once, with the latest. */
function latestOfEach(replies: Reply[]): Reply[] {
  const firstBy = (proofId: number): Reply | undefined =>
    replies.find(({ party }) => party.proof.id === proofId)
  return replies.filter((reply) => firstBy(reply.party.proof.id) === reply).slice(0, REPLIES_PER_TARGET)
}

/**
 * Reads what was said of many things in a few queries, and gives a function that tells it of any of them. Ask only of
 * what the reader may see.
 */
export async function loadProceedings(
  db: Queries,
  all: Asked[],
  now = new Date(),
): Promise<(one: Asked) => Proceedings> {
  const subjects = [...new Set(all.flatMap((one) => one.subjects))]
  const asked = all.map(({ target }) => target)
  const spellingsOf = await loadSpellings(db, subjects, asked, now)
  const targets = [...new Set(asked.flatMap((target) => Object.values(spellingsOf(target)).flat()))]
  const [cases, corrections, replies] =
    all.length === 0
      ? [[], [], []]
      : await Promise.all([
          casesOn(db, subjects, targets, now),
          db.correction.findMany({
            where: { subject: { in: subjects }, target: { in: targets }, ...IN_FORCE },
            orderBy: { id: 'desc' },
            take: MOST_CORRECTIONS,
          }),
          repliesTo(db, subjects, targets),
        ])
  const [casesOf, correctionsOf, repliesOf] = [finder(cases), finder(corrections), finder(replies)]
  return ({ subjects, target }) => {
    const spelt = spellingsOf(target)
    const [correction] = correctionsOf(subjects, spelt.cases)
    const answers = repliesOf(subjects, spelt.replies)
    return {
      subject: subjects[0] ?? null,
      target: spellTarget(target),
      underReview: casesOf(subjects, spelt.cases).find(({ closedAt }) => closedAt === null) ?? null,
      correction: correction
        ? { caseId: correction.caseId, summary: correction.summary, at: correction.at.toISOString() }
        : null,
      replies: target.kind === 'finding' ? latestOfEach(answers) : answers,
    }
  }
}
