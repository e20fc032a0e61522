import { sum } from '@/lib/core/collections'
import { formatPercent, plural } from '@/lib/core/text'
import type { ExclusionRule } from '@/lib/graph/rules'
import { TIER_LABELS } from '@/lib/scoring/rules'
import { AUDIT_RULES } from '../audit-rules'
import { CHECK, type Facts, type Rule } from './facts'

/** Not `common_funder`: any stranger can set up wallets and pay a seller from them. */
const SELLERS_OWN_DOING: ExclusionRule[] = ['self_payment', 'seller_funded', 'loop']

function findFinding({ service, endpoint }: Facts, isHere: boolean): string | undefined {
  const here = endpoint?.idsAtAddress ?? []
  const finding = service?.upheldFindings.find(({ endpointId }) => here.includes(endpointId) === isHere)
  const where = isHere ? "this endpoint's tools" : 'the tools of another endpoint of this service'
  return (
    finding &&
    `A reviewer has upheld a critical finding in ${where}: ${AUDIT_RULES[finding.rule].title} (audit ${finding.auditId}).`
  )
}

export const SERVICE_RULES = {
  service_failing: {
    effect: 'deny',
    label: 'Service failing',
    when: "The service's tier is Failing.",
    bearsOn: 'probe',
    find: ({ service }) =>
      service?.tier === 'failing' && `The service is rated Failing. ${service.tierReason}.`,
  },
  critical_finding: {
    effect: 'deny',
    label: 'Critical finding',
    when: 'A reviewer has upheld a critical finding in the free audit of this endpoint, and it still stands.',
    bearsOn: 'finding',
    find: (facts) => findFinding(facts, true),
  },
  not_published: {
    effect: 'unknown',
    label: 'Nothing published',
    when: 'This instance has not published its first run.',
    find: ({ asOf }) => !asOf && 'Assay has not published its first run, so it knows no service yet.',
  },
  service_unknown: {
    effect: 'unknown',
    label: 'Service not known',
    when: 'The latest run rated no service at this host, or on a shared host no such tenant.',
    find: ({ asOf, service, serviceId }) =>
      asOf && !service && `Assay has not rated ${serviceId}. That says nothing for it or against it.`,
  },
  service_unrated: {
    effect: 'unknown',
    label: 'Service not measured',
    when: "The service's tier is Gated or Unrated.",
    find: ({ service }) =>
      (service?.tier === 'gated' || service?.tier === 'unrated') &&
      `The service is ${TIER_LABELS[service.tier]}. ${service.tierReason}.`,
  },
  critical_finding_elsewhere: {
    effect: 'caution',
    label: 'Critical finding elsewhere',
    when: 'Such a finding stands against another endpoint of the service.',
    bearsOn: 'finding',
    find: (facts) => findFinding(facts, false),
  },
  self_dealing: {
    effect: 'caution',
    label: 'Pays itself',
    when: `At least ${CHECK.selfDealing.payments} of the week's payments to its wallets, and over ${formatPercent(CHECK.selfDealing.share)} of them, were made with the seller's own money. Wallets that a stranger could have set up are left out.`,
    bearsOn: 'exclusion',
    find({ service }) {
      const demand = service?.demand ?? []
      const all = sum(demand.map(({ funnel }) => funnel.payments.count))
      const counts = demand.flatMap(({ excluded }) =>
        SELLERS_OWN_DOING.map((rule) => excluded[rule]?.count ?? 0),
      )
      // Two rules can each take a part of one payment.
      const own = Math.min(sum(counts), all)
      return (
        own >= CHECK.selfDealing.payments &&
        own > all * CHECK.selfDealing.share &&
        `${own} of the week's ${plural(all, 'payment')} to its wallets were made with the seller's own money.`
      )
    },
  },
  complaints_upheld: {
    effect: 'allow',
    label: 'Complaints upheld',
    when: "A reviewer has upheld a buyer's complaint against the service.",
    bearsOn: 'payment',
    find: ({ service }) =>
      service !== null &&
      service.upheldComplaints > 0 &&
      `Reviewers have upheld ${plural(service.upheldComplaints, 'complaint')} by its buyers.`,
  },
} satisfies Record<string, Rule>
