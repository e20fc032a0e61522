import type { z } from 'zod'
import { usdOf } from '@/lib/core/money'
import { evidencePath, themeIri } from '@/lib/core/paths'
import type { Declared } from '@/lib/owners/declared'
import type { PublicProof } from '@/lib/policy/proofs'
import type { Observation } from '@/lib/protocols/observation'
import type { PaymentOption } from '@/lib/protocols/x402/options'
import type { DemandView } from '@/lib/queries/demand'
import type { Edition } from '@/lib/queries/edition'
import type { IdentityView } from '@/lib/queries/identities'
import type { AnsweredEndpoint } from '@/lib/queries/listing-proceedings'
import type { ProbeView } from '@/lib/queries/probes'
import type { AnsweredEntry } from '@/lib/queries/proceedings'
import type { ServiceDetail } from '@/lib/queries/service'
import type { ServiceRow } from '@/lib/queries/services'
import type { ReviewTally } from '@/lib/reviews/read'
import { SCORECARD } from '@/lib/scoring/scorecard/rules'
import type { probe } from './endpoint-schemas'
import { presentDemand } from './present-payments'
import type { serviceDetail, serviceSummary } from './schemas'

type ByProtocol = Pick<z.input<typeof probe>, 'mcp' | 'a2a' | 'x402'>

export function withDollars(
  option: PaymentOption,
): Pick<PaymentOption, keyof PaymentOption> & { usd: string | null } {
  return { ...option, usd: usdOf(option) }
}

function byProtocol(seen: Observation | null): ByProtocol {
  return {
    mcp: seen && 'tools' in seen ? seen : null,
    a2a: seen?.protocol === 'a2a' ? seen : null,
    x402:
      seen?.protocol === 'x402'
        ? {
            ...seen,
            options: seen.options.map(withDollars),
            listedOptions: seen.listedOptions.map(withDollars),
          }
        : null,
  }
}

export function presentSummary<Row extends ServiceRow>(
  service: Row,
  edition: Edition,
  publicUrl: string,
): Row & z.input<typeof serviceSummary> {
  return {
    asOf: edition.asOf.toISOString(),
    theme: service.category && themeIri(publicUrl, service.category),
    // Last, since V8 is several times slower to add to a copy.
    ...service,
  }
}

function presentScorecard(
  { id, agentRank, scorecard }: ServiceDetail,
  publicUrl: string,
): z.input<typeof serviceDetail>['agentRank'] {
  const subScores = scorecard?.subScores.map((subScore) => ({
    ...subScore,
    signals: subScore.signals.map((signal) => ({
      ...signal,
      evidenceUrl: publicUrl + evidencePath(id, SCORECARD.signals[signal.id].evidence),
    })),
  }))
  return { ...agentRank, version: scorecard?.version ?? null, subScores: subScores ?? null }
}

interface DetailParts {
  endpoints: AnsweredEndpoint[]
  demand: DemandView[] | null
  identities: IdentityView[]
  ledgerProceedings: AnsweredEntry[]
  reviews: ReviewTally
  claims: PublicProof[]
  declared: Declared
}

export function presentDetail(
  service: ServiceDetail,
  { endpoints, demand, ...asStored }: DetailParts,
  edition: Edition,
  publicUrl: string,
): z.input<typeof serviceDetail> {
  const { isListed, isCategoryCorrected, nights, rating } = service
  return {
    ...presentSummary(service, edition, publicUrl),
    isListed,
    isCategoryCorrected,
    formulaVersion: edition.summary.formulaVersion,
    trust: rating.trust,
    agentRank: presentScorecard(service, publicUrl),
    nextTier: rating.nextTier,
    checklist: rating.checklist,
    nights,
    endpoints: endpoints.map((endpoint) => ({ ...endpoint, ...byProtocol(endpoint.observation) })),
    demand: demand?.map(presentDemand) ?? null,
    ...asStored,
  }
}

export function presentProbe(view: ProbeView): z.input<typeof probe> {
  return { ...view, ...byProtocol(view.observation) }
}
