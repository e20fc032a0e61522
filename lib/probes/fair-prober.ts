import { mayBeOurFault, type NetworkWatch } from './network-watch'
import { asOurFault, type ProbeResult, probe, type Target } from './probe'
import { Robots } from './robots'
import type { Outbound } from './visit'

type Prober = (target: Target) => Promise<ProbeResult>

function judgingProber(outbound: Outbound, network: NetworkWatch): Prober {
  // Endpoints that fail on the same request, as all do when robots.txt fails, share one judgement.
  const judgements = new Map<string, Promise<boolean>>()
  return async (target) => {
    const result = await probe(outbound, target)
    if (!mayBeOurFault(result)) return result
    const wasUp = judgements.get(result.curl) ?? network.isUp()
    judgements.set(result.curl, wasUp)
    return (await wasUp) ? result : asOurFault(result)
  }
}

/** Probes one host's endpoints without blaming them for our own network. Make it before the visit's first request. */
export function fairProber(outbound: Outbound, network: NetworkWatch): Prober {
  const startedAt = Date.now()
  const first = judgingProber(outbound, network)
  const second = judgingProber({ ...outbound, robots: new Robots(outbound.http) }, network)
  return async (target) => {
    const result = await first(target)
    // That the network is back does not show that it was there when this probe failed.
    return mayBeOurFault(result) && network.cameBackSince(startedAt) ? second(target) : result
  }
}
