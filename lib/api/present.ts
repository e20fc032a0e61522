import type { z } from 'zod'
import { usdOf } from '@/lib/core/money'
import { themeIri } from '@/lib/core/paths'
import type { Observation } from '@/lib/protocols/observation'
import type { PaymentOption } from '@/lib/protocols/x402/options'
import type { DemandView } from '@/lib/queries/demand'
import type { Edition } from '@/lib/queries/edition'
import type { EndpointView } from '@/lib/queries/endpoints'
import type { IdentityView } from '@/lib/queries/identities'
import type { ProbeView } from '@/lib/queries/probes'
import type { ServiceDetail } from '@/lib/queries/service'
import type { ServiceSummary } from '@/lib/queries/services'
import { presentDemand } from './present-payments'
import type { probe, serviceDetail, serviceSummary } from './schemas'

type ByProtocol = Pick<z.input<typeof probe>, 'mcp' | 'a2a' | 'x402'>

function withDollars(options: PaymentOption[]): Record<string, unknown>[] {
  return options.map((option) => ({ ...option, usd: usdOf(option) }))
}

function byProtocol(seen: Observation | null): ByProtocol {
  return {
    mcp: seen && 'tools' in seen ? seen : null,
    a2a: seen?.protocol === 'a2a' ? seen : null,
    x402:
      seen?.protocol === 'x402'
        ? { ...seen, options: withDollars(seen.options), listedOptions: withDollars(seen.listedOptions) }
        : null,
  }
}

export function presentSummary(
  service: ServiceSummary,
  edition: Edition,
  publicUrl: string,
): z.input<typeof serviceSummary> {
  return {
    ...service,
    asOf: edition.asOf.toISOString(),
    theme: service.category && themeIri(publicUrl, service.category),
  }
}

export function presentDetail(
  service: ServiceDetail,
  {
    endpoints,
    demand,
    identities,
  }: { endpoints: EndpointView[]; demand: DemandView[] | null; identities: IdentityView[] },
  edition: Edition,
  publicUrl: string,
): z.input<typeof serviceDetail> {
  const { isListed, nights, rating } = service
  return {
    ...presentSummary(service, edition, publicUrl),
    isListed,
    formulaVersion: edition.summary.formulaVersion,
    trust: rating.trust,
    nextTier: rating.nextTier,
    checklist: rating.checklist,
    nights,
    endpoints: endpoints.map((endpoint) => ({ ...endpoint, ...byProtocol(endpoint.observation) })),
    demand: demand?.map(presentDemand) ?? null,
    identities,
  }
}

export function presentProbe(view: ProbeView): z.input<typeof probe> {
  return { ...view, ...byProtocol(view.observation) }
}
