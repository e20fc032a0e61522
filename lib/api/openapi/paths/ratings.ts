import { listFilters, payerFilters } from '@/lib/queries/filters'
import { submissionInput } from '@/lib/submissions/submit'
import { ecosystem } from '../../ecosystem-schemas'
import { probe, submissionReceipt } from '../../endpoint-schemas'
import { pastRating, serviceDetail, serviceSummary } from '../../schemas'
import { payer, wallet } from '../../wallet-schemas'
import { methodology } from '../bare/methodology'
import { SERVICE_ID } from '../fields'
import type { Operation } from '../operation'
import { OF_A_RUN, OF_A_SERVICE } from '../problems'

const WALLET_ID = {
  network: '`base`, `solana`, or the CAIP-2 id of either.',
  address: 'In any case on Base. A Solana address is case-sensitive.',
}

const OF_A_WALLET = {
  ...OF_A_RUN,
  404: 'The wallet is malformed or unknown (`not_found`), or its transfers were not read (`not_read`).',
}

export const SERVICE_OPERATIONS: Operation[] = [
  {
    id: 'listServices',
    route: 'GET /api/v1/services',
    summary: 'The ranked services',
    description: 'By tier, and then by trust score. Unknown values come last in either order.',
    query: listFilters,
    fields: {
      q: 'Up to 12 words. Each must occur in a name, host, description, URL or tool name.',
      sort: 'By default `rank`. `uptime` goes by its lower bound.',
    },
    isPaged: true,
    answers: { 200: { many: serviceSummary } },
    meanings: OF_A_RUN,
  },
  {
    id: 'getService',
    route: 'GET /api/v1/services/{id}',
    summary: 'One service',
    description:
      "Its tier's checklist, its scores with their parts, its nights, demand, identities and claims, " +
      'what its owner has declared or replied, and a page of its endpoints.',
    params: SERVICE_ID,
    isPaged: true,
    answers: { 200: { one: serviceDetail }, 307: null },
    meanings: { ...OF_A_RUN, ...OF_A_SERVICE },
  },
  {
    id: 'listPastRatings',
    route: 'GET /api/v1/services/{id}/history',
    summary: "A service's rating in each run",
    description: 'Newest first, with the reason for each change of tier.',
    params: SERVICE_ID,
    isPaged: true,
    answers: { 200: { many: pastRating }, 307: null },
    meanings: { ...OF_A_RUN, ...OF_A_SERVICE },
  },
  {
    id: 'listProbes',
    route: 'GET /api/v1/endpoints/{id}/probes',
    summary: "An endpoint's probes",
    description: 'Newest first, each with its evidence and a command that repeats it.',
    params: { id: "The endpoint's id, from its service's `endpoints`." },
    isPaged: true,
    answers: { 200: { many: probe } },
    sends: { 200: ['X-Pruned-Count'] },
    meanings: OF_A_RUN,
  },
  {
    id: 'getMethodology',
    route: 'GET /api/pis/methodology',
    summary: "AgentRank's rules",
    description: 'The same object that the engine reads.',
    answers: { 200: { bare: methodology } },
  },
  {
    id: 'submitEndpoint',
    route: 'POST /api/v1/submissions',
    summary: 'List a URL, and try it once',
    description:
      'Anyone may. The trial is shown only to the sender, and is no evidence: the next run rates it.',
    body: submissionInput,
    fields: {
      url: "The endpoint's address.",
      protocol: 'What it speaks.',
      method: 'How an x402 route is called.',
    },
    answers: { 200: { one: submissionReceipt }, 201: { one: submissionReceipt } },
    meanings: { 200: 'It was listed already.', 201: 'It is now listed.' },
  },
]

export const PAYMENT_OPERATIONS: Operation[] = [
  {
    id: 'getWallet',
    route: 'GET /api/v1/wallets/{network}/{address}',
    summary: 'One wallet',
    description:
      'What it was paid, and a page of the wallets that it paid. `seller` is null for one that only pays.',
    params: WALLET_ID,
    isPaged: true,
    answers: { 200: { one: wallet } },
    meanings: OF_A_WALLET,
  },
  {
    id: 'listPayers',
    route: 'GET /api/v1/wallets/{network}/{address}/payers',
    summary: "A wallet's payers",
    description:
      'The largest first, each with its standing, and with the links that show why any payment was excluded.',
    params: WALLET_ID,
    query: payerFilters,
    fields: { rule: 'Only the payers that this rule of exclusion touched.' },
    isPaged: true,
    answers: { 200: { many: payer } },
    meanings: OF_A_WALLET,
  },
  {
    id: 'getEcosystem',
    route: 'GET /api/v1/ecosystem',
    summary: 'The index as a whole',
    description:
      "Counts over the last 90 runs, each network's demand, each source's health, " +
      'and a page of the hosts that robots.txt closes.',
    isPaged: true,
    answers: { 200: { one: ecosystem } },
    meanings: OF_A_RUN,
  },
]
