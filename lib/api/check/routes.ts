import { CHECK_LIMITS, type CheckInput, policyIn, readCheck, singleValues } from '@/lib/policy/check/input'
import { judge } from '@/lib/policy/check/rules'
import { findCheckAlternatives } from '@/lib/queries/check/alternatives'
import { loadCheckAnswers } from '@/lib/queries/check/answers'
import { loadFacts } from '@/lib/queries/check/facts'
import { latestEdition } from '@/lib/queries/edition'
import { loadServiceRows } from '@/lib/queries/services'
import type { Bureau } from '@/lib/reputation/bureau'
import { uptimeOf } from '@/lib/scoring/uptime'
import type { Handler } from '../bureau/route'
import { presentSummary, withDollars } from '../present'
import { readJsonBody } from '../requests'
import { envelope } from '../respond'
import { type Check, checkSchema } from './schemas'

/** It reads what the latest run found, and asks nothing of the service. */
export async function check({ config, db, now }: Bureau, input: CheckInput): Promise<Check> {
  const edition = await latestEdition(db)
  const at = now()
  const loading = loadFacts(db, edition, input, at)
  const [facts, others] = await Promise.all([
    loading,
    edition && findCheckAlternatives(db, edition, input, loading, at),
  ])
  const judgment = judge(facts)
  const { endpoint, quote, serviceId } = facts
  const [answers, [own, ...alike]] = await Promise.all([
    loadCheckAnswers(db, facts, judgment.reasons),
    edition && others && facts.service
      ? loadServiceRows(db, edition, [serviceId, ...others.rows.map(({ id }) => id)])
      : [],
  ])
  const observedAt = endpoint?.confirmedAt ?? null
  return {
    ...judgment,
    url: input.url.origin + input.url.pathname,
    quote: quote && withDollars(quote),
    evidence: {
      asOf: facts.asOf?.toISOString() ?? null,
      observedAt: observedAt?.toISOString() ?? null,
      ageSeconds: observedAt && Math.max(0, Math.floor((facts.now.getTime() - observedAt.getTime()) / 1000)),
    },
    service: edition && own ? presentSummary(own, edition, config.publicUrl) : null,
    endpoint:
      endpoint && checkSchema.shape.endpoint.parse({ ...endpoint, uptime: uptimeOf(endpoint.outcomes) }),
    terms: endpoint?.terms?.options.map(withDollars) ?? null,
    ...answers,
    alternatives:
      edition && others
        ? alike.map((row) => presentSummary({ basis: others.basis, ...row }, edition, config.publicUrl))
        : [],
  }
}

export const postCheck: Handler = async (bureau, request) => {
  const input = readCheck(await readJsonBody(request, CHECK_LIMITS.bodyBytes), 422)
  return envelope(checkSchema, await check(bureau, input))
}

export const getCheck: Handler = async (bureau, request) => {
  const { url, ...policy } = singleValues(new URL(request.url).searchParams)
  return envelope(checkSchema, await check(bureau, readCheck({ url, policy: policyIn(policy) }, 400)))
}
