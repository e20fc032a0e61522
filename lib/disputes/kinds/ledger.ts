import { Refusal } from '@/lib/core/errors'
import { reputationPath } from '@/lib/core/paths'
import { formatDay } from '@/lib/core/time'
import { Prisma } from '@/lib/db/client'
import type { HeldLedger } from '@/lib/ledger/append'
import { CORRECTABLE, findCorrection, requireEntry, voidEntry } from '@/lib/ledger/corrections'
import { IS_NOT_VOIDED, selectEntries } from '@/lib/ledger/read'
import { entryHash } from '@/lib/ledger/rows'
import { givesControl } from '@/lib/policy/case-parties'
import { type Entry, GENESIS } from '@/lib/protocols/reputation/entries'
import type { DataError } from '@/lib/protocols/reputation/policy'
import { type Disputable, type Fact, indisputable, type Question, requireAnswer } from './kind'
import { publicEntries, publicFacts } from './ledger-privacy'

const ERRORS: Record<DataError, string> = {
  wrong_subject: 'It is about another agent',
  wrong_interaction: 'It records the wrong interaction',
  duplicate: 'It repeats another entry',
}

const question: Question = {
  name: 'reason',
  label: 'What is wrong with it',
  hint: 'If the dispute is upheld, the entry is voided. Only a data error can be corrected, not a verdict that you disagree with.',
  options: Object.entries(ERRORS),
}

/** A condition on a row of `ledger`. A night has a transport and no outcome. */
const IS_FAILURE = Prisma.sql`coalesce(
  detail ->> 'derived_outcome', detail ->> 'excluded_outcome', detail ->> 'outcome', detail ->> 'result', detail ->> 'transport'
) IN ('FAILED', 'FAILED_SILENT', 'CONTRACT', 'VALUE_POOR', 'FAIL', 'UNREACHABLE', 'TIMEOUT', 'MALFORMED')`

const PRIVATE: Fact = ['Content', 'Private. The operator can show it to the reviewer.']

export async function voidInLedger(
  held: HeldLedger,
  voiding: { seq: number; reason: DataError },
  now: Date,
): Promise<Fact[]> {
  const by = (await voidEntry(held, voiding, now)) ?? (await findCorrection(held.tx, voiding.seq))
  return [['Ledger', `Entry ${voiding.seq} is voided by entry ${by?.seq}.`]]
}

function objectionTo({ seq, action }: Entry, correction: Entry | undefined): Refusal | false {
  if (correction)
    return new Refusal(409, 'already_corrected', `Entry ${correction.seq} has voided entry ${seq}.`)
  return (
    !CORRECTABLE.includes(action) && indisputable(`Entry ${seq} is not evidence, so it cannot be voided.`)
  )
}

export const ledger: Disputable<'ledger'> = {
  heading: 'Ledger entries',
  whenNone: 'The ledger holds no evidence of it that you can dispute and that still stands.',
  question,

  async list({ db, subject, proofs }, { offset, limit }) {
    const isPublic = await publicEntries(db, subject)
    const entries = await selectEntries(
      db,
      Prisma.sql`seq IN (
        SELECT seq FROM ledger AS entry
        WHERE subject = ${subject} AND action = ANY (${CORRECTABLE}::text[]) AND ${IS_NOT_VOIDED}
          AND (${proofs.some(givesControl)} OR (${isPublic} AND ${IS_FAILURE}))
        ORDER BY seq DESC OFFSET ${offset} LIMIT ${limit})`,
    )
    return entries.reverse().map((entry) => ({
      target: { kind: 'ledger', seq: entry.seq },
      title: `Ledger entry ${entry.seq}`,
      note: [...publicFacts(entry).map(([, value]) => value), `recorded ${formatDay(entry.at)}`].join(' · '),
    }))
  },

  async examine({ db, subject, proofs }, target) {
    const { seq } = target
    const named = Prisma.sql`seq = ${seq} AND subject = ${subject}`
    const [shown] = await selectEntries(db, Prisma.sql`${named} AND ${await publicEntries(db, subject)}`)
    const entry = shown ?? (proofs.some(givesControl) && (await selectEntries(db, named))[0])
    if (!entry) return null
    const [failure] = await selectEntries(db, Prisma.sql`${named} AND ${IS_FAILURE}`)
    return {
      exhibit: {
        title: `Ledger entry ${seq}`,
        href: reputationPath(subject),
        facts: [...(shown ? publicFacts(shown) : [PRIVATE]), ['Hash', entry.entry_hash]],
      },
      objection: objectionTo(entry, await findCorrection(db, seq)),
      reserved: {
        to: (proof) => givesControl(proof) || failure !== undefined,
        why: 'This entry is no failure, so voiding it can hurt the service. To dispute it, prove the domain.',
      },
      reliefFor(wish) {
        const reason = requireAnswer(wish.reason, question)
        return { remedy: { ...target, reason }, effect: `The entry is voided. ${ERRORS[reason]}.` }
      },
    }
  },

  async remeasure({ db }, { remedy: { seq } }) {
    const entry = await requireEntry(db, seq)
    const before = seq === 1 ? GENESIS : (await requireEntry(db, seq - 1)).entry_hash
    const hash = entryHash(entry, entry.prev_hash)
    const [isIntact, isLinked] = [hash === entry.entry_hash, before === entry.prev_hash]
    return {
      text: `Recomputed, its hash ${isIntact ? 'matches' : 'does not match'}, and it ${isLinked ? 'follows' : 'does not follow'} from the entry before.`,
      facts: [
        ['Hash', hash],
        ['Before it', before],
      ],
    }
  },

  enact: (held, _subject, remedy, now) => voidInLedger(held, remedy, now),
}
