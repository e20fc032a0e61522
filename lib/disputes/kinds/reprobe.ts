import { REASONS, type Reason } from '@/lib/core/verdicts'
import { probeListed } from '@/lib/probes/probe-listed'
import type { Bureau } from '@/lib/reputation/bureau'
import type { Fact, Remeasurement } from './kind'

interface Outcome {
  reason: string
  detail: string
  status: number | null
  latencyMs: number | null
  excerpt: string
}

export function probeFacts({ reason, detail, status, latencyMs, excerpt }: Outcome): Fact[] {
  const { verdict, text } = REASONS[reason as Reason]
  const took = latencyMs === null ? '' : ` in ${latencyMs} ms`
  const facts: Fact[] = [
    ['Verdict', verdict],
    ['Reason', detail ? `${text} (${detail})` : text],
    ['Answer', status === null ? 'None' : `HTTP ${status}${took}`],
  ]
  return excerpt ? [...facts, ['It began', excerpt]] : facts
}

/** Probes an endpoint now. The result goes into the case and never into a rating, so a case cannot pad uptime. */
export async function reprobe(bureau: Bureau, endpointId: number | undefined): Promise<Remeasurement> {
  const probe = endpointId === undefined ? null : await probeListed(bureau, endpointId)
  if (!probe) return { text: 'The endpoint is retired or no longer listed, so it was not probed.', facts: [] }
  return {
    text: `Probed again, the endpoint is ${probe.verdict}. This counts in no rating.`,
    facts: [['Endpoint', probe.url], ...probeFacts(probe)],
  }
}
