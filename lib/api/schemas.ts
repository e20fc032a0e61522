import { z } from 'zod'
import { PROTOCOLS } from '@/lib/core/verdicts'
import { TIERS } from '@/lib/scoring/rules'
import { CHECK_STATES, LADDER } from '@/lib/scoring/tiers'
import { proofSchema } from './accounts/party-schemas'
import { serviceDemand } from './demand-schemas'
import { endpoint } from './endpoint-schemas'
import { identity } from './identity-schemas'
import { declared, derived, measured, onchain } from './labels'
import { declaredSchema } from './owners/schemas'
import {
  asOf,
  category,
  counts,
  latencyMs,
  lowerBound,
  outcome,
  reason,
  recent,
  serviceId,
} from './rating-fields'
import { contestSchema, proceedingsSchema } from './replies/proceedings-schemas'
import { reviewTallySchema } from './reviews/schemas'
import { agentRankDetail, agentRankFigures, agentRankSummary } from './scorecard-schemas'

const text = z.string()
const count = z.int()

const trust = {
  score: derived(z.number().nullable(), 'From 0 to 100, or null until a run has counted.'),
  coverage: derived(z.number(), 'The share of the 100 points that was measured.'),
}

export const serviceSummary = z.object({
  id: serviceId,
  host: declared(text, 'The hostname in its listings.'),
  name: declared(text, 'From its own card or a verified listing, or else its id.'),
  description: declared(text, 'From its listings or its card.'),
  asOf,
  rank: derived(count.nullable(), 'By tier, then score. Ties share a rank.'),
  tier: derived(z.enum(TIERS), 'The highest checklist that it meets.'),
  tierReason: derived(text, 'Why it is in that tier.'),
  category,
  theme: derived(text.nullable(), "The category's IRI as a DCAT theme."),
  protocols: declared(z.array(z.enum(PROTOCOLS)), 'The protocols that it is listed with.'),
  confirmedProtocols: measured(z.array(z.enum(PROTOCOLS)), 'The protocols that a recent probe confirmed.'),
  trust: z.object(trust),
  agentRank: agentRankSummary,
  uptime: z.object({ ...counts, lowerBound, recent }),
  latency: z.object({
    medianMs: measured(count.nullable(), 'The median over the latest runs.'),
    samples: measured(count, 'The runs that it rests on.'),
  }),
  lowestPrice: measured(
    z
      .object({
        usd: measured(text, 'Exact dollars.'),
        isCeiling: measured(z.boolean(), 'The charge may be less.'),
      })
      .nullable(),
    'Its lowest recent quote in USDC.',
  ),
  endpointCount: declared(count, 'Its listed endpoints.'),
  workingEndpointCount: measured(count, 'Those whose last counted probe confirmed.'),
  proceedings: proceedingsSchema,
  categoryProceedings: proceedingsSchema,
  contests: measured(z.array(contestSchema), 'Its figures that are under review or corrected.'),
})

const points = {
  id: derived(text, 'Its id in the rules.'),
  label: derived(text, 'Its name.'),
  points: derived(z.number().nullable(), 'Null when not measured.'),
  max: derived(z.number(), 'The most that it can earn.'),
}

export const serviceDetail = serviceSummary.extend({
  isListed: measured(z.boolean(), 'Whether a source still lists it.'),
  isCategoryCorrected: derived(z.boolean(), 'Whether a ruling set its category.'),
  formulaVersion: derived(text, 'The version of the rules that rated it.'),
  trust: z.object({
    ...trust,
    parts: derived(
      z.array(
        z.object({
          ...points,
          signals: derived(
            z.array(z.object({ ...points, finding: derived(text, 'What was seen.') })),
            'Its signals.',
          ),
        }),
      ),
      'The breakdown of the score.',
    ),
  }),
  agentRank: agentRankDetail,
  nextTier: derived(z.enum(LADDER).nullable(), 'The lowest tier whose checklist it does not meet.'),
  checklist: derived(
    z.array(
      z.object({
        tier: derived(z.enum(LADDER), 'The tier that needs it.'),
        requirement: derived(text, 'The rule.'),
        state: derived(z.enum(CHECK_STATES), 'Whether it holds.'),
        finding: derived(text, 'Where the service stands.'),
      }),
    ),
    'Every requirement of every tier.',
  ),
  nights: measured(
    z.array(z.object({ asOf, outcome, reason, latencyMs, ...counts, lowerBound })),
    'Its latest runs, oldest first.',
  ),
  endpoints: measured(z.array(endpoint), 'One page of its endpoints.'),
  demand: derived(
    z.array(serviceDemand).nullable(),
    'One for each network that was read and on which it names a wallet. Null when none was read.',
  ),
  identities: onchain(
    z.array(identity),
    'The ERC-8004 identities whose files name it, the proven ones first.',
  ),
  ledgerProceedings: measured(
    z.array(proceedingsSchema),
    'Its ledger entries that are under review, corrected or answered.',
  ),
  reviews: reviewTallySchema,
  claims: measured(z.array(proofSchema), 'Its verified proofs, and then its lapsed ones.'),
  declared: declaredSchema,
})

export const pastRating = z.object({
  run: derived(count, "The run's id in this instance."),
  asOf,
  ...serviceSummary.pick({ rank: true, tier: true, trust: true }).shape,
  agentRank: agentRankFigures,
  tierChange: derived(
    z
      .object({
        from: derived(z.enum(TIERS), 'Its tier in the run before.'),
        reason: derived(text, 'What changed.'),
      })
      .nullable(),
    'Null when its tier stayed the same, and in its first run.',
  ),
})
