import { DEMAND } from '@/lib/graph/rules'

export const TIERS = ['proven', 'reliable', 'live', 'gated', 'failing', 'unrated'] as const
export type Tier = (typeof TIERS)[number]

export const TIER_LABELS: Record<Tier, string> = {
  proven: 'Proven',
  reliable: 'Reliable',
  live: 'Live',
  gated: 'Gated',
  failing: 'Failing',
  unrated: 'Unrated',
}

/**
 * Every number that a rating depends on. The engine and the methodology page both read this object.
 * A published version never changes: new numbers are a new version.
 */
export const RULES = {
  version: 'trust-3',
  uptime: { window: 90, z: 1.2816 },
  /** What was seen longer ago than this no longer speaks for a service. */
  freshDays: 7,
  /** For how long an upheld finding outlasts the last probe of its endpoint. */
  unprobedFindingDays: 90,
  tiers: {
    live: { lastProbes: 3 },
    reliable: { counted: 14, bound: 0.85 },
    proven: { counted: 30, bound: 0.93, payers: 10, reputationBound: 0.8, reputationAnchors: 10 },
    failing: { lastProbes: 3 },
  },
  points: {
    liveness: 40,
    onChain: 25,
    verifiedListing: 4,
    termsMatch: 4,
    signedCard: 4,
    onChainIdentity: 4,
    provenOwner: 4,
    /** For none, one, two and three confirmed protocols. */
    protocols: [0, 6, 8, 10],
    capabilities: 5,
  },
  capabilitiesForFullPoints: 20,
  payersForFullPoints: 100,
  demand: DEMAND,
} as const
