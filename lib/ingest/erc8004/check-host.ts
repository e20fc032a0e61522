import { parseJson } from '@/lib/core/json'
import { Halt, REASONS } from '@/lib/core/verdicts'
import { Robots } from '@/lib/probes/robots'
import { schemeOf } from '@/lib/protocols/addresses'
import { agentsNamedIn, type Finding, PROOF_PATH } from '@/lib/protocols/erc8004/proof'
import { sameOwner } from '@/lib/protocols/service-id'
import { fetchDocument } from './fetch-document'
import type { StageContext } from './stage'

export interface HostCheck {
  host: string
  named: number[]
  /** For every claim that the host does not name. */
  finding: Finding
}

function findingFor({ reason }: Halt): Finding {
  const { verdict } = REASONS[reason]
  if (reason === 'robots_rule') return 'disallowed'
  if (verdict === 'untested') return 'untested'
  return verdict === 'down' || reason === 'robots_unreachable' ? 'unreachable' : 'no_file'
}

/** Reads which agents a host names. Only its own HTTPS site speaks for it, whatever port or scheme a file gave. */
export async function checkHost(context: StageContext, host: string, hasProof: boolean): Promise<HostCheck> {
  const { chain, config, http, network } = context
  const url = new URL(`${schemeOf(config.mode)}://${host}${PROOF_PATH}`)
  const robots = new Robots(http)
  const permit = async (hop: URL): Promise<void> => {
    if (hop.protocol !== url.protocol || hop.port !== '' || !sameOwner(hop, url))
      throw new Halt('bad_redirect')
    await robots.permit(hop)
  }
  const answer = await fetchDocument(http, { url, permit })
  if (answer instanceof Halt) {
    const finding = findingFor(answer)
    // Making sure of our own network takes time, so it is done only where a proof is at stake.
    const isOurFault = finding === 'unreachable' && hasProof && !(await network.isUp())
    return { host, named: [], finding: isOurFault ? 'untested' : finding }
  }
  const named = agentsNamedIn(parseJson(answer), chain)
  return { host, named: named ?? [], finding: named ? 'not_named' : 'no_file' }
}
