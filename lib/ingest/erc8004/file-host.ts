import pLimit from 'p-limit'
import { cleanText } from '@/lib/core/text'
import { Halt, type Reason } from '@/lib/core/verdicts'
import { Robots } from '@/lib/probes/robots'
import { readAgentUri } from '@/lib/protocols/erc8004/uri'
import { fetchDocument } from './fetch-document'
import { type FileResult, IPFS, readFileText } from './file-source'
import type { StageContext } from './stage'

/** The gateway serves thousands of publishers, and is silent about any content that nobody keeps. */
const ALLOWANCES = {
  host: { budgets: 1, timeouts: 18, atOnce: 4, silences: 8 },
  gateway: { budgets: 10, timeouts: 60, atOnce: 16, silences: 64 },
}
const SILENCES: Reason[] = ['timeout', 'connection', 'dns', 'rate_limited', 'bot_challenge', 'our_network']

export type FetchedFile = FileResult & { uri: string }

export function allowanceOf(host: string): (typeof ALLOWANCES)['host'] {
  return host === IPFS ? ALLOWANCES.gateway : ALLOWANCES.host
}

/** Only the operator's gateway is trusted. Another gateway's URL is asked when ours does not have the content. */
async function fetchFile(
  { config, http }: StageContext,
  robots: Robots,
  uri: string,
): Promise<string | Halt> {
  const { url, ipfsPath } = readAgentUri(uri)
  let answer: string | Halt = new Halt('not_found')
  if (ipfsPath) {
    const atGateway = new URL(`${config.ipfsGatewayUrl}/ipfs/${ipfsPath}`)
    answer = await fetchDocument(http, { url: atGateway, trustedOrigin: atGateway.origin })
  }
  return url && answer instanceof Halt
    ? fetchDocument(http, { url, permit: (hop) => robots.permit(hop) })
    : answer
}

/** One night's visit to one host of files. It ends when the host falls silent or its time is up, and the rest wait. */
export async function fetchFiles(
  context: StageContext,
  host: string,
  uris: string[],
): Promise<FetchedFile[]> {
  const { config, http, signal } = context
  const allowance = allowanceOf(host)
  const deadline = Date.now() + allowance.timeouts * config.timeoutMs
  const robots = new Robots(http)
  const fetched: FetchedFile[] = []
  let silences = 0
  await pLimit(allowance.atOnce).map(uris, async (uri) => {
    if (signal.aborted || silences >= allowance.silences || Date.now() > deadline) return
    const answer = await fetchFile(context, robots, uri)
    const hasFailed = answer instanceof Halt
    silences = hasFailed && SILENCES.includes(answer.reason) ? silences + 1 : 0
    fetched.push({
      uri,
      ...(hasFailed ? { file: null, problem: cleanText(answer.message, 200) } : readFileText(answer)),
    })
  })
  return fetched
}
