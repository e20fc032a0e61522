import type { ServiceEvidence } from './evidence'
import { type Placement, placementOf } from './tiers'
import { type Trust, trustOf } from './trust'
import { type Uptime, unspell, uptimeOf } from './uptime'

export interface Rating extends Placement {
  uptime: Uptime
  trust: Trust
}

/** A rating is a function of evidence, the rules' version and a time, and of nothing else. */
export function rate(evidence: ServiceEvidence, asOf: Date): Rating {
  const outcomes = unspell(evidence.outcomes)
  const uptime = uptimeOf(outcomes)
  return { ...placementOf({ evidence, outcomes, uptime, asOf }), uptime, trust: trustOf(evidence, uptime) }
}
