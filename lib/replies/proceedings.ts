import { groupBy } from '@/lib/core/collections'
import type { Queries } from '@/lib/db/client'
import { lookUp } from '@/lib/db/look-up'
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

function unanswered(subject: string | null, target: string): Proceedings {
  return { subject, target, underReview: null, correction: null, replies: [] }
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

/** What there is of cases and replies on some subjects, which for most is nothing. */
export type Said = { subject: string; target: string; isCase: boolean }[]

export async function loadSaid(db: Queries, subjects: string[]): Promise<Said> {
  if (subjects.length === 0) return []
  return lookUp<Said[number]>(db)`
    SELECT subject, target, true AS "isCase" FROM cases WHERE subject = ANY (${subjects}::text[])
    UNION SELECT subject, target, false FROM replies WHERE subject = ANY (${subjects}::text[])`
}

/**
 * Reads what was said of many things in a few queries, and gives a function that tells it of any of them. Ask only of
 * what the reader may see. `known` spares a query to a caller that has loaded it for these subjects.
 */
export async function loadProceedings(
  db: Queries,
  all: Asked[],
  now = new Date(),
  known?: Said,
): Promise<(one: Asked) => Proceedings> {
  const subjects = [...new Set(all.flatMap((one) => one.subjects))]
  const asked = all.map(({ target }) => target)
  const spellingsOf = await loadSpellings(db, subjects, asked, now)
  const said = known ?? (await loadSaid(db, subjects))
  const wanted = new Set(
    said.length > 0 ? asked.flatMap((target) => Object.values(spellingsOf(target)).flat()) : [],
  )
  const where = (isCase: boolean): { subjects: string[]; targets: string[] } | null => {
    const rows = said.filter((row) => row.isCase === isCase && wanted.has(row.target))
    const [subjects, targets] = [rows.map(({ subject }) => subject), rows.map(({ target }) => target)]
    return rows.length > 0 ? { subjects: [...new Set(subjects)], targets: [...new Set(targets)] } : null
  }
  const [disputed, answered] = [where(true), where(false)]
  const [cases, corrections, replies] = await Promise.all([
    disputed ? casesOn(db, disputed.subjects, disputed.targets, now) : [],
    disputed
      ? db.correction.findMany({
          where: { subject: { in: disputed.subjects }, target: { in: disputed.targets }, ...IN_FORCE },
          orderBy: { id: 'desc' },
          take: MOST_CORRECTIONS,
        })
      : [],
    answered ? repliesTo(db, answered.subjects, answered.targets) : [],
  ])
  const [casesOf, correctionsOf, repliesOf] = [finder(cases), finder(corrections), finder(replies)]
  return ({ subjects, target }) => {
    if (!disputed && !answered) return unanswered(subjects[0] ?? null, spellTarget(target))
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
