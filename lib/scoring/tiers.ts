import { plural } from '@/lib/core/text'
import { formatDay } from '@/lib/core/time'
import { REASONS } from '@/lib/core/verdicts'
import { AUDIT_RULES } from '@/lib/policy/audit-rules'
import { checkPayers } from './demand'
import { isFresh, type ServiceEvidence } from './evidence'
import { checkReputation } from './reputation/proven'
import { RULES, type Tier } from './rules'
import { formatBound } from './signals'
import { isCounted, type Outcome, type Uptime, uptimeOf, wilsonLowerBound } from './uptime'

const { live, reliable, proven, failing } = RULES.tiers

export const LADDER = ['live', 'reliable', 'proven'] as const
export type Rung = (typeof LADDER)[number]
export const CHECK_STATES = ['met', 'unmet', 'unmeasured'] as const

export interface Standing {
  evidence: ServiceEvidence
  outcomes: Outcome[]
  uptime: Uptime
  asOf: Date
}

interface Requirement {
  tier: Rung
  text: string
  /** Null where we cannot measure it. The finding says where the service stands. */
  check(standing: Standing): [isMet: boolean | null, finding: string]
}

export interface Check {
  tier: Rung
  requirement: string
  state: (typeof CHECK_STATES)[number]
  finding: string
}

function lastCounted({ outcomes }: Standing, count: number): Outcome[] {
  return outcomes.filter(isCounted).slice(-count)
}

function recordRequirements(tier: Rung, needs: { counted: number; bound: number }): Requirement[] {
  const runsToReach = (outcomes: Outcome[]): number => {
    const window = outcomes.filter(isCounted).slice(-RULES.uptime.window)
    let [runs, confirmed] = [0, uptimeOf(window).confirmed]
    for (; (wilsonLowerBound(confirmed, window.length) ?? 0) < needs.bound; runs++) {
      window.push('up')
      if (window.length <= RULES.uptime.window || window.shift() !== 'up') confirmed++
    }
    return runs
  }
  return [
    {
      tier,
      text: `${needs.counted} counted runs`,
      check: ({ uptime: { counted } }) =>
        counted >= needs.counted
          ? [true, `It has ${counted}.`]
          : [false, `It has ${counted}, and needs ${needs.counted - counted} more.`],
    },
    {
      tier,
      text: `An uptime lower bound of ${needs.bound}`,
      check: ({ uptime: { lowerBound }, outcomes }) => {
        if (lowerBound === null) return [false, 'No run has counted yet.']
        const now = `It is ${formatBound(lowerBound)}`
        if (lowerBound >= needs.bound) return [true, `${now}.`]
        return [
          false,
          `${now}; ${plural(runsToReach(outcomes), 'more confirmed run')} in a row would reach it.`,
        ]
      },
    },
  ]
}

/** Each tier also needs everything that the tiers before it need. */
export const REQUIREMENTS: Requirement[] = [
  {
    tier: 'live',
    text: `Confirmed in one of its last ${live.lastProbes} counted runs`,
    check: (standing) => {
      const last = lastCounted(standing, live.lastProbes)
      const confirmed = last.filter((outcome) => outcome === 'up').length
      return [
        confirmed > 0,
        last.length === 0
          ? 'No run has counted yet.'
          : `Confirmed in ${confirmed} of the last ${last.length}.`,
      ]
    },
  },
  {
    tier: 'live',
    text: `Confirmed within ${RULES.freshDays} days`,
    check: ({ evidence: { lastConfirmedAt }, asOf }) => [
      isFresh(lastConfirmedAt, asOf),
      lastConfirmedAt === null
        ? 'It has never confirmed.'
        : `Last confirmed on ${formatDay(lastConfirmedAt)}.`,
    ],
  },
  ...recordRequirements('reliable', reliable),
  {
    tier: 'reliable',
    text: 'No critical audit finding that a reviewer has upheld',
    check: ({ evidence: { upheldFindings: [first, ...others] = [] } }) => {
      if (!first) return [true, 'None stands in the free audits of its tool lists.']
      const more = others.length > 0 ? ', among others' : ''
      return [
        false,
        `${AUDIT_RULES[first.rule].title}, in audit ${first.auditId}${more}. It stands until the tool list is read without it, or a dispute dismisses it.`,
      ]
    },
  },
  ...recordRequirements('proven', proven),
  {
    tier: 'proven',
    text: `${proven.payers} independent payers of standing to a wallet signed for, or a reputation bound of ${proven.reputationBound} from ${proven.reputationAnchors} anchors`,
    check: ({ evidence }) => {
      const [hasPayers, ofPayers] = checkPayers(evidence.demand ?? null)
      const [hasReputation, ofReputation] = checkReputation(evidence.reputation ?? null)
      return hasPayers ? [true, ofPayers] : [hasReputation || hasPayers, `${ofPayers} ${ofReputation}`]
    },
  },
]

export const TIER_MEANINGS: Record<Tier, string> = {
  proven: 'A long, near-perfect record, and independent buyers or reputation.',
  reliable: 'Has spoken its protocol on nearly every night, for two weeks or more.',
  live: 'Spoke its protocol recently, but its record is short or uneven, or another check for Reliable is unmet.',
  gated: 'Answers and asks for a login. Nothing behind it was seen.',
  failing: `Its last ${failing.lastProbes} counted runs failed, and it once confirmed or a source that checks lists it.`,
  unrated: 'Too little evidence for any other tier.',
}

function tierOffTheLadder(standing: Standing): { tier: Tier; reason: string } {
  const { evidence, outcomes, uptime, asOf } = standing
  const { latestReason, lastConfirmedAt } = evidence
  if (latestReason === null) return { tier: 'unrated', reason: 'Not probed yet' }
  const latest = REASONS[latestReason].text

  const isGated =
    outcomes.findLast((outcome) => outcome !== 'skipped') === 'gated' && isFresh(evidence.lastGatedAt, asOf)
  if (isGated) return { tier: 'gated', reason: outcomes.at(-1) === 'gated' ? latest : 'Asks for a login' }

  const last = lastCounted(standing, failing.lastProbes)
  const keepsFailing = last.length === failing.lastProbes && !last.includes('up')
  // Otherwise anyone could list a stranger's host and have it branded as failing.
  if (keepsFailing && (lastConfirmedAt !== null || evidence.verifiedListing)) {
    return {
      tier: 'failing',
      reason: outcomes.at(-1) === 'down' ? latest : `Its last ${failing.lastProbes} counted runs failed`,
    }
  }
  if (outcomes.at(-1) !== 'down')
    return { tier: 'unrated', reason: outcomes.at(-1) === 'up' ? 'Not probed lately' : latest }
  const why = keepsFailing
    ? 'it has never confirmed, and no source that checks lists it'
    : `${plural(uptime.counted, 'counted run')} so far`
  return { tier: 'unrated', reason: `${latest}; ${why}` }
}

export interface Placement {
  tier: Tier
  reason: string
  nextTier: Rung | null
  checklist: Check[]
}

export function placementOf(standing: Standing): Placement {
  const checklist = REQUIREMENTS.map(({ tier, text, check }): Check => {
    const [isMet, finding] = check(standing)
    return {
      tier,
      requirement: text,
      state: isMet === null ? 'unmeasured' : isMet ? 'met' : 'unmet',
      finding,
    }
  })
  const nextTier =
    LADDER.find((rung) => checklist.some(({ tier, state }) => tier === rung && state !== 'met')) ?? null
  const reached = nextTier === null ? LADDER.at(-1) : LADDER[LADDER.indexOf(nextTier) - 1]
  const { confirmed, counted } = standing.uptime
  const caveat = standing.evidence.upheldFindings?.length
    ? ', but a reviewer has upheld a critical audit finding'
    : ''
  const place = reached
    ? { tier: reached, reason: `Confirmed in ${confirmed} of ${plural(counted, 'counted run')}${caveat}` }
    : tierOffTheLadder(standing)
  return { ...place, nextTier, checklist }
}
