import { hostOf } from '@/lib/protocols/service-id'
import { mayBeOurFault, type NetworkWatch } from './network-watch'
import { asOurFault, type ProbeResult, probe, type Target } from './probe'
import { Robots } from './robots'
import type { Outbound } from './visit'

type Prober = (target: Target) => Promise<ProbeResult>

/** Probes with one reading of robots.txt, which began at `startedAt`. */
interface Round {
  startedAt: number
  probe: Prober
}

function roundOf(outbound: Outbound, network: NetworkWatch): Round {
  // Endpoints that fail on the same request, as all do when robots.txt fails, share one judgement.
  const judgements = new Map<string, Promise<boolean>>()
  return {
    startedAt: Date.now(),
    async probe(target) {
      const result = await probe(outbound, target)
      if (!mayBeOurFault(result)) return result
      const wasUp = judgements.get(result.curl) ?? network.worksAfter(result, hostOf(target.url))
      judgements.set(result.curl, wasUp)
      return (await wasUp) ? result : asOurFault(result)
    },
  }
}

/** Probes one host's endpoints without blaming them for our own network. Make it before the visit's first request. */
export function fairProber(outbound: Outbound, network: NetworkWatch): Prober {
  let round = roundOf(outbound, network)
  return async (target) => {
    const first = round
    const result = await first.probe(target)
    // That the network is back does not show that it was there when this probe, or robots.txt before it, failed.
    if (!mayBeOurFault(result) || !network.cameBackSince(first.startedAt)) return result
    if (network.cameBackSince(round.startedAt))
      round = roundOf({ ...outbound, robots: new Robots(outbound.http) }, network)
    return round.probe(target)
  }
}
