/**
 * What to do about a node's refusal: ask for fewer blocks, wait, ask a node that keeps history, try again, or ask
 * another node. A revert is the contract's own answer.
 */
export type RpcFault = 'range' | 'rate' | 'history' | 'outage' | 'rejected' | 'revert'

// Providers reuse each other's codes, so the text decides. The first match wins.
const BY_TEXT: [RpcFault, RegExp][] = [
  ['revert', /revert/i],
  [
    'rate',
    /rate.?limit|too many requests|compute units|requests? (?:limit|count|per)|capacity|quota|credits/i,
  ],
  ['history', /archive|pruned|missing trie node|history (?:is )?not available|cleaned up|long-term storage/i],
  [
    'outage',
    /no backend|header not found|unknown block|beyond (?:current )?head|is behind|minimum context slot|unhealthy/i,
  ],
  [
    'range',
    /range|more than \d+ (?:results|logs)|response size|too (?:large|big|wide|many)|exceed|query timeout/i,
  ],
]

export function faultOf(status: number, code: number | null, text: string): RpcFault {
  if (code === 3) return 'revert'
  if (status === 429) return 'rate'
  const byText = BY_TEXT.find(([, pattern]) => pattern.test(text))?.[0]
  if (byText) return byText
  if (status === 413) return 'range'
  return status >= 500 || code === -32603 ? 'outage' : 'rejected'
}

const NAMED_CAPS = [
  /(?:limited to|up to) an? ([\d,]+)(k?)(?: blocks?)? range/i,
  /range \d+ exceeds limit of ([\d,]+)(k?)/i,
  /max(?:imum)? (?:block )?range\D{0,12}([\d,]+)(k?)/i,
]

/** The most blocks that a provider says it takes in one request, if it says. */
export function namedCapIn(text: string): number | null {
  const [, digits, thousands] = NAMED_CAPS.map((pattern) => pattern.exec(text)).find(Boolean) ?? []
  return Number(digits?.replaceAll(',', '')) * (thousands ? 1000 : 1) || null
}
