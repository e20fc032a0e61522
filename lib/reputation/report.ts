import { readTexts } from '@/lib/ledger/texts'
import { REPORT, sealed } from '@/lib/protocols/reputation/envelope'
import type { PromiseRecord, Report, SignedReport } from '@/lib/protocols/reputation/reports'
import { foldServiceId, isServiceId, ownerOf } from '@/lib/protocols/service-id'
import type { PromiseFigures } from '@/lib/scoring/reputation/facts'
import { figuresOf } from '@/lib/scoring/reputation/figures'
import { recordOf } from '@/lib/scoring/reputation/record'
import { bureauSigner } from '@/lib/signing/bureau-keys'
import type { Bureau } from './bureau'
import { openIssue, senderRecordOf } from './issue'
import { isKnown, unknownSubject } from './known'

export interface Question {
  subject: string
  capability: string | null
  /** A past time, to be answered from the ledger as it stood then. */
  at?: Date
}

async function withTexts({ db }: Bureau, promises: PromiseFigures[]): Promise<PromiseRecord[]> {
  const texts = await readTexts(
    db,
    promises.map(({ text_digest }) => text_digest),
  )
  return promises.map(({ text_digest, ...promise }) => ({ ...promise, text: texts.get(text_digest) ?? null }))
}

/** Computes a report from the ledger and signs it. Nothing of it is kept. */
export async function issueReport(
  bureau: Bureau,
  { capability, at, ...asked }: Question,
): Promise<SignedReport> {
  const { config, db } = bureau
  const subject = foldServiceId(asked.subject)
  if (!isServiceId(subject)) throw unknownSubject()
  const issue = await openIssue(bureau, at)
  const record = recordOf(await issue.eventsOf(subject))
  const { promises, senderClasses, ...figures } = figuresOf(record, capability, issue.now)
  if (Object.keys(senderClasses).length === 0 && !(await isKnown(db, subject))) throw unknownSubject()
  const report: Report = {
    subject,
    anchor: ownerOf(subject),
    capability,
    ...figures,
    ...(promises && { promises: await withTexts(bureau, promises) }),
    sender: await senderRecordOf(bureau, issue, subject, senderClasses),
    ...issue.issued,
  }
  return sealed(await bureauSigner(db, config), REPORT, report)
}
