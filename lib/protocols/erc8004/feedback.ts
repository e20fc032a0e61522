import { formatUnits } from 'viem'
import { groupBy } from '@/lib/core/collections'

export const FEEDBACK_LIMITS = { raters: 10_000, entries: 20_000, perRater: 200, tagLength: 100, tags: 20 }

// The registry allows no more.
const DECIMALS = 18
const MEAN_DECIMALS = 4

export interface FeedbackEntry {
  client: string
  /** A signed whole number, to be divided by ten to the power of `decimals`. */
  value: string
  decimals: number
  tag1: string
  tag2: string
  isRevoked: boolean
}

export interface JudgedEntry extends FeedbackEntry {
  hasPaid: boolean
  isIndependent: boolean
}

export interface Figures {
  entries: number
  raters: number
  /** Exact, as a decimal string. */
  sum: string
  /** Of each rater's own mean, so that repeating oneself adds no weight. Null with no rater. */
  mean: string | null
}

export interface TagTally {
  tag1: string
  tag2: string
  all: Figures
  paid: Figures
  independent: Figures
  revoked: number
}

export interface Tally {
  /** Revoked entries are in no figure but `revoked`. */
  entries: number
  raters: number
  revoked: number
  /** How many pairs of tags there are, of which `tags` holds the best attested. */
  tagCount: number
  tags: TagTally[]
}

/** The indexes to read of one rater: its latest, within an even share, so that no rater crowds out another. */
export function indexesToRead(lastIndex: number, raters: number): number[] {
  const share = Math.min(FEEDBACK_LIMITS.perRater, Math.floor(FEEDBACK_LIMITS.entries / raters))
  return Array.from({ length: Math.min(lastIndex, share) }, (_, back) => lastIndex - back)
}

function sumOf(entries: FeedbackEntry[]): bigint {
  return entries.reduce(
    (total, { value, decimals }) =>
      total + (BigInt(value) * 10n ** BigInt(DECIMALS)) / 10n ** BigInt(decimals),
    0n,
  )
}

function rounded(scaled: bigint): string {
  const step = 10n ** BigInt(DECIMALS - MEAN_DECIMALS)
  return formatUnits((scaled + (scaled < 0n ? -step : step) / 2n) / step, MEAN_DECIMALS)
}

function figuresOf(entries: FeedbackEntry[]): Figures {
  const byRater = [...groupBy(entries, ({ client }) => client).values()]
  const means = byRater.reduce((total, own) => total + sumOf(own) / BigInt(own.length), 0n)
  return {
    entries: entries.length,
    raters: byRater.length,
    sum: formatUnits(sumOf(entries), DECIMALS),
    mean: byRater.length === 0 ? null : rounded(means / BigInt(byRater.length)),
  }
}

function tallyTag(entries: JudgedEntry[]): TagTally {
  const { tag1, tag2 } = entries[0] as JudgedEntry
  const standing = entries.filter(({ isRevoked }) => !isRevoked)
  return {
    tag1,
    tag2,
    all: figuresOf(standing),
    paid: figuresOf(standing.filter(({ hasPaid }) => hasPaid)),
    independent: figuresOf(standing.filter(({ isIndependent }) => isIndependent)),
    revoked: entries.length - standing.length,
  }
}

/** One agent's feedback. Either tag can set the unit (`revenues` by `day` or by `week`), so no two pairs mix. */
export function tallyFeedback(entries: JudgedEntry[]): Tally {
  const standing = entries.filter(({ isRevoked }) => !isRevoked)
  const tags = [...groupBy(entries, ({ tag1, tag2 }) => JSON.stringify([tag1, tag2])).values()].map(tallyTag)
  tags.sort(
    (one, other) =>
      other.independent.raters - one.independent.raters ||
      other.paid.raters - one.paid.raters ||
      other.all.raters - one.all.raters,
  )
  return {
    entries: standing.length,
    raters: new Set(standing.map(({ client }) => client)).size,
    revoked: entries.length - standing.length,
    tagCount: tags.length,
    tags: tags.slice(0, FEEDBACK_LIMITS.tags),
  }
}
