import type { Config } from '@/lib/core/config'
import { UsageError } from '@/lib/core/errors'
import { plural } from '@/lib/core/text'
import type { AuditResult } from '@/lib/ledger/audit'
import { correctEntry, findCorrection, removeTexts, requireEntry } from '@/lib/ledger/corrections'
import { submissionOf, textDigestsOf } from '@/lib/ledger/references'
import { readTexts } from '@/lib/ledger/texts'
import { freeText } from '@/lib/protocols/reputation/fields'
import type { DataError } from '@/lib/protocols/reputation/policy'
import { auditBureau } from '@/lib/reputation/audit'
import { loadEvaluators } from '@/lib/reputation/evaluators'
import { columns } from '../columns'
import { withInstance } from '../instance'
import { auditProgress, type Findings, printAudit, readKeptHead } from '../ledger-audit'

function findingsOf(result: AuditResult): Findings {
  const { entries, heads, latest, texts, submissions } = result
  const unsigned = entries - (latest?.head.seq ?? 0)
  const unchecked = [
    unsigned > 0 &&
      `the last ${plural(unsigned, 'entry', 'entries')} against a head, until a run signs one with a published key`,
    texts.removed > 0 && plural(texts.removed, 'removed text'),
    submissions.removed > 0 && `${plural(submissions.removed, 'submission')} whose text was removed`,
    submissions.smart_wallet > 0 &&
      `${plural(submissions.smart_wallet, 'wallet signature')} that only the wallet's chain can confirm`,
  ]
  const checked = [
    plural(entries, 'entry', 'entries'),
    plural(heads, 'signed head'),
    plural(texts.verified, 'text'),
    plural(submissions.verified, 'signed submission'),
  ]
  return { ...result, checked: [checked.join(', ')], unchecked: unchecked.filter((line) => line !== false) }
}

export function audit(config: Config, { head }: { head?: string }): Promise<void> {
  const keptHead = readKeptHead(head)
  const report = auditProgress()
  return withInstance(config, (db, signal) => {
    const onProgress = (entries: number): void => {
      signal.throwIfAborted()
      report(entries)
    }
    return printAudit(async () => findingsOf(await auditBureau(db, { keptHead, onProgress })))
  })
}

/** JSON.stringify lets through characters that drive a terminal or reorder what it shows. */
function printableJson(value: object): string {
  return JSON.stringify(value, null, 2).replace(
    /[\u007f-\u009f\p{Bidi_Control}\u2028\u2029]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}

export function show(config: Config, seq: number): Promise<void> {
  return withInstance(config, async (db) => {
    const entry = await requireEntry(db, seq)
    const digests = textDigestsOf(entry)
    const texts = await readTexts(db, digests)
    const submission = await db.signedSubmission.findUnique({
      where: { id: submissionOf(entry) ?? '' },
      select: { kind: true, signer: true, key: true },
    })
    console.log(
      printableJson({
        entry,
        texts: Object.fromEntries(digests.map((digest) => [digest, texts.get(digest) ?? null])),
        submission,
        corrected_by: (await findCorrection(db, seq))?.seq ?? null,
      }),
    )
  })
}

export function correct(
  config: Config,
  seq: number,
  given: { reason: DataError; note?: string },
): Promise<void> {
  const { reason, note } = given
  const problem = freeText.optional().safeParse(note).error?.issues[0]?.message
  if (problem) throw new UsageError(`--note ${problem}.`)
  return withInstance(config, async (db) => {
    const added = await correctEntry(db, { seq, reason, note }, new Date())
    console.log(`Entry ${added.seq} voids entry ${seq}, of ${added.subject}.`)
  })
}

export function removeText(config: Config, seq: number): Promise<void> {
  return withInstance(config, async (db) => {
    const { texts, submissions } = await removeTexts(db, seq)
    const also = submissions > 0 ? ', and the signed text of its submission' : ''
    console.log(
      texts + submissions === 0
        ? `Entry ${seq} has no text left to remove.`
        : `Removed ${plural(texts, 'text')} of entry ${seq}${also}.`,
    )
  })
}

export function evaluators(config: Config, { limit }: { limit: number }): Promise<void> {
  return withInstance(config, async (db) => {
    const rows = (await loadEvaluators(db, limit)).map(({ hash, volume, outcomes, derived, probes }) => [
      hash,
      String(volume),
      `${derived.disagreed} of ${derived.compared}`,
      `${probes.agreed} of ${probes.compared}`,
      Object.entries(outcomes)
        .map(([outcome, count]) => `${count} ${outcome}`)
        .join(', '),
    ])
    const heading = ['Evaluator', 'Verdicts', 'Against facts', 'With probes', 'Outcomes']
    if (rows.length === 0) console.error('No attestation has been scored yet.')
    else console.log(columns([heading, ...rows]))
  })
}
