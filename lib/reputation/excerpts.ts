import { Refusal } from '@/lib/core/errors'
import { Prisma } from '@/lib/db/client'
import { readEvents, readHead, selectEntries } from '@/lib/ledger/read'
import { textDigestsOf } from '@/lib/ledger/references'
import { readTexts } from '@/lib/ledger/texts'
import type { SubjectActForm } from '@/lib/protocols/reputation/enrolment-forms'
import { EXCERPT_FORMAT } from '@/lib/protocols/reputation/excerpts'
import { excerptText } from '@/lib/protocols/reputation/messages'
import { anonymise } from '@/lib/scoring/reputation/anonymise'
import type { Bureau } from './bureau'
import { requireSubject } from './known'
import { requireOwnKey } from './named-keys'
import { requireFresh, requireSignature } from './signatures'

const ITEMS_PER_PIECE = 2000

/** An excerpt is one JSON object, made a piece at a time. */
export type Pieces = AsyncGenerator<string>

/** An object's text up to the first item of a list that follows its members. */
function opening(members: object, list: string): string {
  return `${JSON.stringify(members).slice(0, -1)},"${list}":[`
}

function line(item: object, index: number): string {
  return `${index === 0 ? '' : ','}\n${JSON.stringify(item)}`
}

/** Enrolling makes this public, and withdrawing does not take it back. */
export async function publicExcerpt({ config, db }: Bureau, id: string, at?: Date): Promise<Pieces> {
  const [subject, ledger] = await Promise.all([requireSubject(db, id), readHead(db)])
  const events = await readEvents(db, subject, { seq: ledger.seq, at })
  if (!events.some(({ kind }) => kind === 'enrolled'))
    throw new Refusal(404, 'not_enrolled', 'Only an agent that has enrolled has a public excerpt.')
  const heading = { format: EXCERPT_FORMAT, scope: 'public', subject, bureau: config.publicUrl, ledger }

  async function* pieces(): Pieces {
    let [piece, count] = [opening({ ...heading, as_of: at?.toISOString() }, 'events'), 0]
    for (const event of anonymise(events)) {
      piece += line(event, count++)
      if (count % ITEMS_PER_PIECE > 0) continue
      yield piece
      piece = ''
    }
    yield `${piece}\n]}\n`
  }
  return pieces()
}

/** Every entry about a subject, with the notes that were left for it. Only its own key can ask. */
export async function fullExcerpt(bureau: Bureau, asked: SubjectActForm): Promise<Pieces> {
  const { config, db } = bureau
  await requireSignature({ ...asked, text: excerptText(config.publicUrl, asked) })
  requireFresh(asked.signed_at, bureau.now())
  const { subject } = asked
  await requireOwnKey(bureau, subject, asked.key)
  const ledger = await readHead(db)

  async function* pieces(): Pieces {
    yield opening(
      { format: EXCERPT_FORMAT, scope: 'full', subject, bureau: config.publicUrl, ledger },
      'entries',
    )
    const texts = new Map<string, string>()
    for (let [after, count] = [0, 0]; ; ) {
      const next = Prisma.sql`subject = ${subject} AND seq > ${after} AND seq <= ${ledger.seq}`
      const entries = await selectEntries(db, next, ITEMS_PER_PIECE)
      if (entries.length === 0) break
      for (const [digest, text] of await readTexts(db, entries.flatMap(textDigestsOf)))
        texts.set(digest, text)
      yield entries.map((entry) => line(entry, count++)).join('')
      after = entries.at(-1)?.seq ?? ledger.seq
    }
    yield `\n],"texts":${JSON.stringify(Object.fromEntries(texts))}}\n`
  }
  return pieces()
}
