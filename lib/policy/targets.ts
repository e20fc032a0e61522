import { networkId, normalAddress } from '@/lib/core/networks'
import { networkName } from '@/lib/core/paths'
import { EXCLUSION_RULES, type ExclusionRule } from '@/lib/graph/rules'

/** One thing that is published of a subject, which a case or a reply can be about. */
export type Target =
  | { kind: 'rating' }
  | { kind: 'category' }
  | { kind: 'probe'; endpointId: number; runId: number }
  | { kind: 'exclusion'; network: string; wallet: string; payer: string; rule: ExclusionRule }
  | { kind: 'listing'; listingId: number }
  | { kind: 'ledger'; seq: number }
  | { kind: 'payment'; network: string; transaction: string }
  | { kind: 'review'; reviewId: number }
  | { kind: 'case'; caseId: number }
  | { kind: 'audit'; auditId: number }
  | { kind: 'finding'; auditId: number; findingId: string }

type TargetKind = Target['kind']
export type TargetOf<Kind extends TargetKind> = Extract<Target, { kind: Kind }>

/** Its one spelling, such as `probe:12:340`. It is stored, and part of the API. */
export function spellTarget(target: Target): string {
  switch (target.kind) {
    case 'probe':
      return `probe:${target.endpointId}:${target.runId}`
    case 'exclusion':
      return `exclusion:${networkName(target.network)}:${target.wallet}:${target.payer}:${target.rule}`
    case 'listing':
      return `listing:${target.listingId}`
    case 'ledger':
      return `ledger:${target.seq}`
    case 'payment':
      return `payment:${networkName(target.network)}:${target.transaction}`
    case 'review':
      return `review:${target.reviewId}`
    case 'case':
      return `case:${target.caseId}`
    case 'audit':
      return `audit:${target.auditId}`
    case 'finding':
      return `finding:${target.auditId}:${target.findingId}`
    default:
      return target.kind
  }
}

// Nine digits fit a column of integers.
const ID = '([1-9]\\d{0,8})'
const NETWORK = '(base|solana)'
const ADDRESS = '([\\dA-Za-z]{32,44})'

const READERS: [pattern: string, read: (...parts: string[]) => Target][] = [
  ['rating', () => ({ kind: 'rating' })],
  ['category', () => ({ kind: 'category' })],
  [
    `probe:${ID}:${ID}`,
    (endpoint, run) => ({ kind: 'probe', endpointId: Number(endpoint), runId: Number(run) }),
  ],
  [
    `exclusion:${NETWORK}:${ADDRESS}:${ADDRESS}:(${EXCLUSION_RULES.join('|')})`,
    (network, wallet, payer, rule) => ({
      kind: 'exclusion',
      network: networkId(network),
      wallet: normalAddress(wallet),
      payer: normalAddress(payer),
      rule: rule as ExclusionRule,
    }),
  ],
  [`listing:${ID}`, (id) => ({ kind: 'listing', listingId: Number(id) })],
  ['ledger:([1-9]\\d{0,14})', (seq) => ({ kind: 'ledger', seq: Number(seq) })],
  [
    `payment:${NETWORK}:([\\dA-Za-z]{64,88})`,
    (network, hash) => ({
      kind: 'payment',
      network: networkId(network),
      transaction: network === 'base' ? hash.toLowerCase() : hash,
    }),
  ],
  [`review:${ID}`, (id) => ({ kind: 'review', reviewId: Number(id) })],
  [`case:${ID}`, (id) => ({ kind: 'case', caseId: Number(id) })],
  [`audit:${ID}`, (id) => ({ kind: 'audit', auditId: Number(id) })],
  [`finding:${ID}:([\\da-f]{12})`, (id, findingId) => ({ kind: 'finding', auditId: Number(id), findingId })],
]

export function readTarget(text: string): Target | null {
  for (const [pattern, read] of READERS) {
    const match = new RegExp(`^${pattern}$`).exec(text)
    if (match) return read(...match.slice(1))
  }
  return null
}
