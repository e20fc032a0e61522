import { formatPercent, plural } from '@/lib/core/text'
import { DAY_MS, formatDay } from '@/lib/core/time'
import { REASONS } from '@/lib/core/verdicts'
import { RULES } from '@/lib/scoring/rules'
import { isCounted, uptimeOf } from '@/lib/scoring/uptime'
import { CHECK, type EndpointFacts, type Rule } from './facts'

const { lastProbes } = RULES.tiers.failing

/** As for the tier, an address that never worked and that nobody vouches for may be a stranger's invention. */
function isFailing({ outcomes, confirmedAt, isVerified }: EndpointFacts): boolean {
  const last = outcomes.filter(isCounted).slice(-lastProbes)
  const isDown = last.length === lastProbes && !last.includes('up') && !isGated({ outcomes })
  return isDown && (confirmedAt !== null || isVerified)
}

function isGated({ outcomes }: Pick<EndpointFacts, 'outcomes'>): boolean {
  return outcomes.findLast((outcome) => outcome !== 'skipped') === 'gated'
}

function latestProbe({ reason }: EndpointFacts): string {
  return reason ? `Latest probe: ${REASONS[reason].text}.` : 'It has not been probed yet.'
}

export const ENDPOINT_RULES = {
  endpoint_retired: {
    effect: 'deny',
    label: 'Retired',
    when: 'Its owner has taken the endpoint out of service. This holds at once, before the next run.',
    find: ({ endpoint }) =>
      endpoint?.retiredAt && `Its owner retired this endpoint on ${formatDay(endpoint.retiredAt)}.`,
  },
  endpoint_failing: {
    effect: 'deny',
    label: 'Endpoint failing',
    when: `Its last ${lastProbes} counted probes failed, and it once confirmed or a source that checks lists it.`,
    find: ({ endpoint }) =>
      endpoint &&
      isFailing(endpoint) &&
      `This endpoint's last ${lastProbes} counted probes failed. ${latestProbe(endpoint)}`,
  },
  endpoint_unknown: {
    effect: 'unknown',
    label: 'Endpoint not known',
    when: 'The service is known, but none of its endpoints fits the URL.',
    find: ({ service, endpoint }) =>
      service &&
      !endpoint &&
      'Assay knows this service, but has not probed this endpoint, so it knows no price for it.',
  },
  endpoint_gated: {
    effect: 'unknown',
    label: 'Gated',
    when: 'The endpoint asks for a login, and nothing behind it was seen.',
    find: ({ endpoint }) =>
      endpoint &&
      isGated(endpoint) &&
      'This endpoint asks for a login or a payment first, so Assay cannot see behind it.',
  },
  endpoint_unconfirmed: {
    effect: 'unknown',
    label: 'Never confirmed',
    when: 'The endpoint is listed, but no probe has confirmed it.',
    find: ({ endpoint }) =>
      endpoint &&
      !endpoint.confirmedAt &&
      !isFailing(endpoint) &&
      !isGated(endpoint) &&
      `No probe has confirmed this endpoint. ${latestProbe(endpoint)}`,
  },
  endpoint_down: {
    effect: 'caution',
    label: 'Last probe failed',
    when: 'It has confirmed before, but its last counted probe failed. A probe that failed through our own fault is not counted.',
    find: ({ endpoint }) =>
      endpoint?.confirmedAt &&
      !isFailing(endpoint) &&
      endpoint.outcomes.findLast((outcome) => outcome !== 'skipped') === 'down' &&
      `This endpoint's last counted probe failed. ${latestProbe(endpoint)}`,
  },
  endpoint_uneven: {
    effect: 'caution',
    label: 'Uneven record',
    when: `It confirmed in under ${formatPercent(CHECK.uneven.share)} of ${CHECK.uneven.counted} or more counted runs.`,
    find({ endpoint }) {
      if (!endpoint?.confirmedAt || isFailing(endpoint)) return null
      const { confirmed, counted } = uptimeOf(endpoint.outcomes)
      return (
        counted >= CHECK.uneven.counted &&
        confirmed / counted < CHECK.uneven.share &&
        `This endpoint confirmed in only ${confirmed} of ${counted} counted runs.`
      )
    },
  },
  endpoint_free: {
    effect: 'caution',
    label: 'Answers free',
    when: 'It once asked for payment, and in its latest probe answered without. That may be a free tier or a parked domain.',
    find: ({ endpoint }) =>
      endpoint?.terms &&
      endpoint.reason === 'no_challenge' &&
      'In its latest probe this endpoint answered without asking for payment.',
  },
  endpoint_delisted: {
    effect: 'caution',
    label: 'No longer listed',
    when: 'No source lists it any more, so it is no longer probed.',
    find: ({ endpoint }) =>
      endpoint &&
      !endpoint.isListed &&
      !endpoint.retiredAt &&
      'No source lists this endpoint any more, so Assay has stopped probing it.',
  },
  endpoint_ambiguous: {
    effect: 'caution',
    label: 'Several endpoints fit',
    when: 'Several endpoints fit the URL equally well and have different terms, as when they differ only in a query that was left out.',
    find: ({ endpoint }) =>
      endpoint?.isAmbiguous &&
      'Several listed endpoints with different terms fit this URL. Give its query to tell them apart.',
  },
  url_scheme_differs: {
    effect: 'caution',
    label: 'Not the address probed',
    when: 'The URL is http where the endpoint is https. Its terms are still compared.',
    find: ({ endpoint }) =>
      endpoint?.isDowngraded &&
      'Assay probes this endpoint over https. Over http, someone else may be answering.',
  },
  evidence_stale: {
    effect: 'caution',
    label: 'Old evidence',
    when: `It last confirmed more than ${CHECK.staleDays} days ago, by the clock, whatever the cause.`,
    find: ({ endpoint, now }) =>
      endpoint?.confirmedAt &&
      now.getTime() - endpoint.confirmedAt.getTime() > CHECK.staleDays * DAY_MS &&
      `Assay last confirmed this endpoint on ${formatDay(endpoint.confirmedAt)}, more than ${CHECK.staleDays} days ago.`,
  },
  endpoint_confirmed: {
    effect: 'allow',
    label: 'Confirmed',
    when: 'Its last counted probe confirmed it.',
    find({ endpoint }) {
      if (endpoint?.outcomes.findLast((outcome) => outcome !== 'skipped') !== 'up') return null
      const { confirmed, counted } = uptimeOf(endpoint.outcomes)
      return `This endpoint confirmed in ${confirmed} of ${plural(counted, 'counted run')}, the last of them included.`
    },
  },
} satisfies Record<string, Rule>
