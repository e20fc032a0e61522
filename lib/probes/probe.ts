import { setTimeout as sleep } from 'node:timers/promises'
import { messageOf } from '@/lib/core/errors'
import { cleanText } from '@/lib/core/text'
import { Halt, type Protocol, REASONS, type Reason, type Verdict } from '@/lib/core/verdicts'
import type { Observation } from '@/lib/protocols/observation'
import type { Warning } from '@/lib/protocols/warnings'
import type { ListedTerms } from '@/lib/protocols/x402/listed-input'
import { probeA2a } from './a2a/probe'
import { probeMcp } from './mcp/probe'
import { RobotsHalt } from './robots'
import { type Evidence, type Outbound, Visit } from './visit'
import { probeX402 } from './x402'

const RETRY_DELAY_MS = 500

/** A probe returns if the service spoke its protocol, and throws a Halt that says why not. */
const PROBES: Record<Protocol, (visit: Visit, url: URL, listings: ListedTerms[]) => Promise<void>> = {
  mcp: probeMcp,
  a2a: probeA2a,
  x402: probeX402,
}

export interface Target {
  protocol: Protocol
  url: URL
  /** What each listing says of an x402 route, the most trusted first. */
  listings: ListedTerms[]
}

export interface ProbeResult extends Evidence {
  verdict: Verdict
  reason: Reason
  detail: string
  retryAfterSeconds: number | null
  warnings: Warning[]
  observation: Observation | null
}

function resultOf(visit: Visit, url: URL, halt: Halt | null): ProbeResult {
  const reason = halt?.reason ?? 'ok'
  return {
    verdict: REASONS[reason].verdict,
    reason,
    detail: cleanText(halt?.detail, 200),
    retryAfterSeconds: halt?.retryAfterSeconds ?? null,
    warnings: [...visit.warnings],
    observation: visit.observation,
    ...visit.finish(url, halt),
  }
}

async function attempt(
  outbound: Outbound,
  { protocol, url, listings }: Target,
): Promise<[ProbeResult, Halt | null]> {
  const visit = new Visit(outbound)
  const halt = await PROBES[protocol](visit, url, listings).then(
    () => null,
    (error: unknown) => (error instanceof Halt ? error : new Halt('our_error', messageOf(error))),
  )
  return [resultOf(visit, url, halt), halt]
}

/** One probe. It never throws, and a dropped connection or gateway error gets a second chance. */
export async function probe(outbound: Outbound, target: Target): Promise<ProbeResult> {
  const [result, halt] = await attempt(outbound, target)
  const mayPass =
    result.reason === 'connection' || (result.reason === 'server_error' && result.status !== 500)
  // robots.txt has had its own second chance.
  if (!mayPass || halt instanceof RobotsHalt || result.retryAfterSeconds !== null) return result
  await sleep(RETRY_DELAY_MS)
  return (await attempt(outbound, target))[0]
}

/** The record of a probe that was not sent. */
export function skippedProbe(outbound: Outbound, url: URL, halt: Halt): ProbeResult {
  return resultOf(new Visit(outbound), url, halt)
}

/** Takes the blame for a failure that happened while our own network was out. */
export function asOurFault(result: ProbeResult): ProbeResult {
  return { ...result, verdict: 'untested', reason: 'our_network' }
}
