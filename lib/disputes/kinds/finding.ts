import type { Content } from '@/lib/analyser/content'
import { loadContent } from '@/lib/audits/contents'
import { currentId, DOSSIERS } from '@/lib/audits/current'
import { type Cited, citedIn, findCited, findingKey, isPublic } from '@/lib/audits/rulings/cited'
import { findRuling, type Ruling } from '@/lib/audits/rulings/read'
import { addRuling, lockFinding } from '@/lib/audits/rulings/write'
import { findReport } from '@/lib/audits/stored'
import { groupBy } from '@/lib/core/collections'
import { Refusal } from '@/lib/core/errors'
import { auditPath } from '@/lib/core/paths'
import { formatTime } from '@/lib/core/time'
import type { Queries } from '@/lib/db/client'
import { givesControl } from '@/lib/policy/case-parties'
import type { Analysis, Finding as Fault } from '@/lib/policy/findings'
import { SEVERITIES } from '@/lib/policy/severities'
import type { TargetOf } from '@/lib/policy/targets'
import { type Disputable, type Fact, indisputable } from './kind'

/** The analyser holds up the site's process while it runs. */
const MOST_RERUN_KIB = 256
const NOT_RERUN = `The analyser was not run again, since the content is over ${MOST_RERUN_KIB} KiB or holds an archive. The same ruleset gives the same result, and under a newer one a re-audit is free.`

/** Null if it is too large. An archive counts as that, since it may unpack to any size. */
async function loadSmallContent(db: Queries, hash: string): Promise<Content | null> {
  const { size } = await db.content.findUniqueOrThrow({ where: { hash }, select: { size: true } })
  if (size > MOST_RERUN_KIB * 1024) return null
  const { archiveFormatOf } = await import('@/lib/analyser/intake/archive')
  const content = await loadContent(db, hash)
  return [...content.files.values()].some((bytes) => archiveFormatOf(bytes) !== null) ? null : content
}

function placeOf({ file, line }: Fault): string {
  return `${file}, line ${line}`
}

function factsOf({ finding, report: { analysis } }: Cited, ruling: Ruling | null): Fact[] {
  const facts: Fact[] = [
    ['Where', placeOf(finding)],
    ['Quote', finding.quote],
    ['Reason', finding.reason],
    ['Content', analysis.contentHash],
    ['Ruleset', analysis.ruleset],
  ]
  return ruling ? [...facts, ['Ruling', `${ruling.reviewer} ${ruling.outcome} it. ${ruling.reasons}`]] : facts
}

function objectionTo({ isFault }: Cited, ruling: Ruling | null): Refusal | false {
  if (!isFault)
    return indisputable('This note is no fault, and bears on no verdict. You can reply to it instead.')
  return (
    ruling?.outcome === 'dismissed' &&
    new Refusal(409, 'already_corrected', `${ruling.reviewer} has dismissed this finding.`)
  )
}

/** It says nothing of any other finding, since those may not be public yet. */
function describeRepeat({ findings, unread }: Analysis, findingId: string): string {
  const again = findings.find(({ id }) => id === findingId)
  if (again) return `Today's analyser finds it again in the same content, as ${again.severity}.`
  return unread.length > 0
    ? "Today's analyser does not find it, but could not read all of the same content."
    : "Today's analyser does not find it in the same content."
}

export const finding: Disputable<'finding'> = {
  heading: 'Audit findings',
  whenNone: 'Its latest audits have no fault that still stands.',

  async list({ db, now, subject, proofs }, { offset, limit }) {
    // One that two reports have is given in the earlier, where a dispute may disclose nothing.
    const rows = await db.$queryRaw<TargetOf<'finding'>[]>`
      SELECT 'finding' AS kind, audit_id AS "auditId", finding_id AS "findingId" FROM (
        SELECT DISTINCT ON (dossier_id, finding_id) audit_id, finding_id, severity
        FROM ${DOSSIERS} JOIN audits ON audits.id IN (latest_id, ${currentId(now)})
          JOIN audit_findings AS fault ON audit_id = audits.id
        WHERE subject = ${subject} AND dossier_id = dossiers.id
          AND (${proofs.some(givesControl)} OR publish_at <= ${now} OR severity = 'critical')
          AND NOT EXISTS (
            SELECT FROM finding_rulings
            WHERE dossier_id = dossiers.id AND finding_id = fault.finding_id AND outcome = 'dismissed')
        ORDER BY dossier_id, finding_id, audit_id) AS faults
      ORDER BY audit_id DESC, array_position(${[...SEVERITIES]}::text[], severity) DESC, finding_id
      OFFSET ${offset} LIMIT ${limit}`
    const choices = []
    for (const [auditId, targets] of groupBy(rows, (row) => row.auditId)) {
      const stored = await findReport(db, auditId)
      for (const target of targets) {
        const cited = stored && citedIn(stored, target.findingId)
        if (cited) choices.push({ target, title: cited.title, note: placeOf(cited.finding) })
      }
    }
    return choices
  },

  async examine({ db, now, subject, proofs }, target) {
    const cited = await findCited(db, target)
    if (cited?.subject !== subject) return null
    if (!isPublic(cited, now) && !proofs.some(givesControl)) return null
    const [{ dossierId, publishAt, isIndex }, { auditId, findingId }] = [cited, target]
    const ruling = await findRuling(db, { dossierId, findingId })
    const onRatings = isIndex ? ' It then bears on no rating.' : ''
    return {
      exhibit: {
        title: cited.title,
        href: auditPath(auditId, findingId),
        facts: factsOf(cited, ruling),
        key: findingKey(dossierId, findingId),
      },
      objection: objectionTo(cited, ruling),
      ...(!isPublic(cited, now) && {
        disclosure: `This finding is not public until ${formatTime(publishAt)}. A case is public from the start, so a dispute before then publishes this one finding, with its quote.`,
        reserved: {
          to: givesControl,
          why: `A dispute would publish this finding early, which is the owner's choice. Wait until ${formatTime(publishAt)}, or prove the domain.`,
        },
      }),
      reliefFor: () => ({
        remedy: { ...target, dossierId },
        effect: `The finding is dismissed, in every version that has it. It stays visible, and leaves the verdict.${onRatings}`,
      }),
    }
  },

  async remeasure({ db }, { remedy: { auditId, findingId } }) {
    const { contentHash } = await db.audit.findUniqueOrThrow({
      where: { id: auditId },
      select: { contentHash: true },
    })
    const content = await loadSmallContent(db, contentHash)
    if (!content) return { text: NOT_RERUN, facts: [['Content', contentHash]] }
    // Its parsers are heavy, and nothing else about a case needs them.
    const { analyse } = await import('@/lib/analyser/analyse')
    const analysis = await analyse(content)
    return {
      text: describeRepeat(analysis, findingId),
      facts: [
        ['Content', analysis.contentHash],
        ['Ruleset', analysis.ruleset],
      ],
    }
  },

  async enact({ tx }, _subject, { dossierId, findingId }, now, decision) {
    await lockFinding(tx, { dossierId, findingId })
    await addRuling(tx, { dossierId, findingId, outcome: 'dismissed', ...decision, at: now })
    return []
  },
}
