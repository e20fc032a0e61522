import { formatList, plural } from '@/lib/core/text'
import { PROTOCOL_LABELS } from '@/lib/core/verdicts'
import type { ProofKind } from '@/lib/policy/proofs'
import { measureDemand } from './demand'
import type { ServiceEvidence } from './evidence'
import { RULES } from './rules'
import { type Uptime, unspell } from './uptime'

export const PARTS = [
  { id: 'liveness', label: 'Liveness' },
  { id: 'onChain', label: 'On-chain demand' },
  { id: 'corroboration', label: 'Corroboration' },
  { id: 'richness', label: 'Protocol richness' },
] as const
export type PartId = (typeof PARTS)[number]['id']

/** Null points mean "not measured". The finding says what was seen, or why nothing was. */
type Measure = [points: number | null, finding: string]

export interface Signal {
  id: string
  part: PartId
  label: string
  max: number
  rule: string
  cannotTell: string
  measure(evidence: ServiceEvidence, uptime: Uptime): Measure
}

const { points, uptime: uptimeRules, freshDays, capabilitiesForFullPoints, payersForFullPoints } = RULES

function yesOrNo(
  answer: boolean | null,
  max: number,
  findings: { yes: string; no: string; unknown?: string },
): Measure {
  if (answer === null) return [null, findings.unknown ?? '']
  return answer ? [max, findings.yes] : [0, findings.no]
}

function measureProofs(kinds: ProofKind[] | undefined): Measure {
  if (!kinds) return [null, 'Claims were not read.']
  if (kinds.length === 0) return [0, 'Nobody has a verified claim to it.']
  return [points.provenOwner, `Claimed, with proof of its ${formatList(kinds)}.`]
}

export const SIGNALS: Signal[] = [
  {
    id: 'uptime',
    part: 'liveness',
    label: 'Uptime',
    max: points.liveness,
    rule: `${points.liveness} × the Wilson lower bound (z = ${uptimeRules.z}) of uptime over the last ${uptimeRules.window} counted runs. A short record earns less than a long one.`,
    cannotTell:
      'Whether the service works by day, from other places, or once paid. We ask once a night and never call a tool.',
    measure: (_, { confirmed, counted, lowerBound }) =>
      lowerBound === null
        ? [null, 'No run has counted yet.']
        : [
            points.liveness * lowerBound,
            `Confirmed in ${confirmed} of ${plural(counted, 'counted run')}; lower bound ${formatBound(lowerBound)}.`,
          ],
  },
  {
    id: 'independentPayers',
    part: 'onChain',
    label: 'Independent payers',
    max: points.onChain,
    rule: `${points.onChain} × ln(1 + w) ÷ ln(${payersForFullPoints + 1}), where w is the independent payers credited to it in the last ${RULES.demand.windowDays} days, each counted by its standing from 0 to 1; full at ${payersForFullPoints}. Volume and concentration earn nothing.`,
    cannotTell:
      'Whether those who paid were satisfied, or whether a seller paid itself with money that went through an exchange.',
    measure: ({ demand }) => measureDemand(demand ?? null),
  },
  {
    id: 'verifiedListing',
    part: 'corroboration',
    label: 'Listed by a source that checks',
    max: points.verifiedListing,
    rule: "A facilitator's Bazaar lists it, which takes a payment through that facilitator; or the MCP registry lists it under a namespace proven for its own domain.",
    cannotTell: 'Who made that payment. A seller can pay itself to be listed.',
    measure: ({ verifiedListing }) =>
      yesOrNo(verifiedListing, points.verifiedListing, {
        yes: 'A Bazaar or the MCP registry vouches for it.',
        no: 'Only unchecked listings name it.',
      }),
  },
  {
    id: 'termsMatch',
    part: 'corroboration',
    label: 'Live terms match listed terms',
    max: points.termsMatch,
    rule: `Within ${freshDays} days, a paid route last quoted the price and recipient that a Bazaar lists for it.`,
    cannotTell: 'Whose fault a mismatch is. Bazaars lag, and some prices depend on input.',
    measure: ({ termsMatch }) =>
      yesOrNo(termsMatch, points.termsMatch, {
        yes: 'A paid route quotes its listed price and recipient.',
        no: 'The live price or recipient differs from the listing.',
        unknown: 'No live quote has a listed one to compare with.',
      }),
  },
  {
    id: 'signedCard',
    part: 'corroboration',
    label: "Card signed by the domain's key",
    max: points.signedCard,
    rule: `Within ${freshDays} days, its running agent's card had a valid signature from a key that its own domain serves.`,
    cannotTell: 'Who is behind the domain, or whether the skills on the card work.',
    measure: ({ signedCard }) =>
      yesOrNo(signedCard, points.signedCard, {
        yes: "The agent card is signed by its domain's key.",
        no: "The agent card has no valid signature from its domain's key.",
        unknown: 'No A2A agent was confirmed.',
      }),
  },
  {
    id: 'onChainIdentity',
    part: 'corroboration',
    label: 'ERC-8004 identity, proven both ways',
    max: points.onChainIdentity,
    rule: "An identity's registration file names the service, and the service's own host names that identity.",
    cannotTell: 'Anything of quality. An identity costs cents.',
    measure: ({ provenIdentity = null }) =>
      yesOrNo(provenIdentity, points.onChainIdentity, {
        yes: 'An identity names it, and its host names that identity.',
        no: 'No identity is proven both ways.',
        unknown: 'The registries were not read.',
      }),
  },
  {
    id: 'provenOwner',
    part: 'corroboration',
    label: 'Owner proved the domain or wallet',
    max: points.provenOwner,
    rule: 'Someone has a verified proof of its domain, of its path or repository on a shared host, or of its wallet. More proofs earn no more, and one that lapses earns nothing.',
    cannotTell: 'Whether the owner is honest.',
    measure: ({ ownerProofs }) => measureProofs(ownerProofs),
  },
  {
    id: 'protocols',
    part: 'richness',
    label: 'Protocols confirmed',
    max: points.protocols[3],
    rule: `${points.protocols[1]} points for one protocol confirmed by probe within ${freshDays} days, ${points.protocols[2]} for two and ${points.protocols[3]} for three.`,
    cannotTell: 'Whether more protocols make a service better for you.',
    measure: ({ protocols, outcomes }) => [
      // Behind a gate or a robots.txt rule, none was ruled out either.
      protocols.length === 0 && unspell(outcomes).findLast((outcome) => outcome !== 'skipped') !== 'down'
        ? null
        : (points.protocols[protocols.length] ?? 0),
      protocols.length === 0
        ? `None in the last ${freshDays} days.`
        : `${protocols.map((id) => PROTOCOL_LABELS[id]).join(', ')}.`,
    ],
  },
  {
    id: 'capabilities',
    part: 'richness',
    label: 'Tools and skills served',
    max: points.capabilities,
    rule: `${points.capabilities} × ln(1 + n) ÷ ln(${capabilitiesForFullPoints + 1}), for n distinct MCP tools and A2A skills served within ${freshDays} days; full at ${capabilitiesForFullPoints}.`,
    cannotTell: 'Whether a tool does what it says. We list tools and never call them.',
    measure: ({ capabilities }) =>
      capabilities === null
        ? [null, 'No tool or skill list was read.']
        : [
            points.capabilities *
              Math.min(1, Math.log1p(capabilities) / Math.log1p(capabilitiesForFullPoints)),
            `${plural(capabilities, 'tool or skill', 'tools and skills')}.`,
          ],
  },
]

/** Rounds down, so that a bound never reads as meeting a threshold that it misses. */
export function formatBound(bound: number): string {
  return (Math.floor(bound * 1000) / 1000).toFixed(3)
}
