import { sha256 } from '@noble/hashes/sha2'
import { utf8ToBytes } from '@noble/hashes/utils'
import { base64 } from '@scure/base'
import { arrayOf, dig, isObject, type JsonObject } from '@/lib/core/json'
import { type Entry, hashedText } from '@/lib/protocols/reputation/entries'
import { VerificationError } from '@/lib/protocols/reputation/envelope'
import type { Excerpt } from '@/lib/protocols/reputation/excerpts'
import { FORMULA } from '@/lib/protocols/reputation/policy'
import { readPublicEvent } from './anonymise'
import { type Event, eventOf } from './events'
import { type Figures, figuresOf } from './figures'
import { recordOf } from './record'

export interface Difference {
  path: string
  stated: unknown
  recomputed: unknown
}

const FIGURES = [
  'enrollment',
  'enrolled_at',
  'withdrew_at',
  'withdrawal_effective_at',
  'capabilities',
  'quality',
  'candor',
  'evidence',
  'facts',
] as const

function checkedEvent(entry: Entry, subject: string): Event {
  try {
    const hash = base64.encode(sha256(utf8ToBytes(hashedText(entry, entry.prev_hash))))
    const event = hash === entry.entry_hash && entry.subject === subject && eventOf(entry)
    if (event) return event
  } catch {
    // A detail that cannot be read is as wrong as one that was changed.
  }
  throw new VerificationError(`entry ${entry.seq} of the excerpt is not what its hash says`)
}

/** The events that the report could take in. The excerpt may have been made later. */
function eventsFor(report: JsonObject, excerpt: Excerpt): Event[] {
  const asOf = report.reissued_at === undefined ? undefined : String(report.issued_at)
  if (excerpt.scope === 'public' && excerpt.as_of !== asOf)
    throw new VerificationError(`the excerpt must be asked for with ${asOf ? `?at=${asOf}` : 'no ?at='}`)
  const events =
    excerpt.scope === 'public'
      ? excerpt.events.map(readPublicEvent)
      : (excerpt.entries as unknown as Entry[])
          .filter(({ at }) => asOf === undefined || Date.parse(at) <= Date.parse(asOf))
          .map((entry) => checkedEvent(entry, excerpt.subject))
  if (events.some(({ seq }, index) => seq <= (events[index - 1]?.seq ?? 0)))
    throw new VerificationError('the excerpt repeats an entry, or is out of order')
  const last = Number(dig(report, 'ledger', 'seq') ?? Infinity)
  return events.filter(({ seq }) => seq <= last)
}

function* differencesAt(path: string, stated: unknown, recomputed: unknown): Generator<Difference> {
  const areAlike = [isObject, Array.isArray].some((is) => is(stated) && is(recomputed))
  if (areAlike) {
    const [one, other] = [stated as JsonObject, recomputed as JsonObject]
    for (const name of new Set([...Object.keys(one), ...Object.keys(other)]))
      yield* differencesAt(`${path}.${name}`, one[name], other[name])
  } else if (stated !== recomputed) {
    yield { path, stated, recomputed }
  }
}

function without(name: string, items: unknown): unknown {
  return items && arrayOf(items).map((item) => (isObject(item) ? { ...item, [name]: undefined } : item))
}

function figuresFor(report: JsonObject, events: Event[]): Figures {
  const capability = typeof report.capability === 'string' ? report.capability : null
  try {
    return figuresOf(recordOf(events), capability, Date.parse(String(report.issued_at)))
  } catch {
    throw new VerificationError('an entry of the excerpt lacks a member that its action must have')
  }
}

/** Each figure of a verified report that its excerpt does not bear out. Only a full excerpt has the stops. */
export function recompute(report: JsonObject, excerpt: Excerpt): Difference[] {
  if (report.formula_version !== FORMULA.version)
    throw new VerificationError(`only ${FORMULA.version} can be recomputed`)
  for (const name of ['subject', 'bureau'] as const)
    if (excerpt[name] !== report[name]) throw new VerificationError(`the excerpt is of another ${name}`)
  const figures = figuresFor(report, eventsFor(report, excerpt))
  return [
    ...FIGURES.flatMap((name) => [...differencesAt(name, report[name], figures[name])]),
    ...differencesAt('promises', without('text', report.promises), without('text_digest', figures.promises)),
    ...(excerpt.scope === 'full'
      ? differencesAt('sender.classes', dig(report, 'sender', 'classes'), figures.senderClasses)
      : []),
  ]
}
