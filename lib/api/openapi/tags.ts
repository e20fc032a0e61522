import type { Operation } from './operation'
import { ACCOUNT_OPERATIONS, CLAIM_OPERATIONS } from './paths/accounts'
import { AGENTS_OPERATIONS } from './paths/agents'
import { AUDIT_OPERATIONS, ORDER_OPERATIONS } from './paths/audits'
import { CASE_OPERATIONS } from './paths/cases'
import { CHECK_OPERATIONS } from './paths/check'
import { COMPARE_OPERATIONS } from './paths/compare'
import { EMBEDDING_OPERATIONS } from './paths/embedding'
import { EVIDENCE_OPERATIONS } from './paths/evidence'
import { LISTS_OPERATIONS } from './paths/lists'
import { OWNER_OPERATIONS } from './paths/owners'
import { PAYMENT_OPERATIONS, SERVICE_OPERATIONS } from './paths/ratings'
import { REPLY_OPERATIONS } from './paths/replies'
import { REPUTATION_OPERATIONS } from './paths/reputation'
import { INSTANCE_OPERATIONS, RUN_OPERATIONS } from './paths/runs'
import { SEARCH_OPERATIONS } from './paths/search'
import { WEBHOOKS_OPERATIONS } from './paths/webhooks'

/** Generated clients group their methods by these names, and each is a page of the reference. */
export const TAGS: { name: string; description: string; operations: Operation[] }[] = [
  {
    name: 'Check',
    description: 'Ask before you pay: allow, caution, deny or unknown, with the reasons.',
    operations: CHECK_OPERATIONS,
  },
  {
    name: 'Services',
    description: 'The ranked services, their history, and the probes that their ratings rest on.',
    operations: SERVICE_OPERATIONS,
  },
  {
    name: 'Search',
    description: 'Find a service by task or by address, and others that do the same job.',
    operations: SEARCH_OPERATIONS,
  },
  {
    name: 'Compare',
    description: 'Services side by side, and their figures day by day.',
    operations: COMPARE_OPERATIONS,
  },
  {
    name: 'Lists',
    description: 'Lists defined by published rules, what has changed, and the Atom feeds of both.',
    operations: LISTS_OPERATIONS,
  },
  {
    name: 'Payments',
    description: 'What wallets were paid on Base and Solana, by whom, and the index as a whole.',
    operations: PAYMENT_OPERATIONS,
  },
  {
    name: 'Runs',
    description: 'Each published run, signed, to download and recompute.',
    operations: RUN_OPERATIONS,
  },
  {
    name: 'Reputation',
    description: 'Signed reports of how an agent’s work went, and the ledger that they come from.',
    operations: REPUTATION_OPERATIONS,
  },
  {
    name: 'Evidence',
    description:
      'What agents, reporters and buyers sign and send to the bureau. It needs a key, and no session.',
    operations: EVIDENCE_OPERATIONS,
  },
  {
    name: 'Audits',
    description: 'Reports on skills and MCP tool lists, with their rulings and re-audits.',
    operations: AUDIT_OPERATIONS,
  },
  {
    name: 'Orders',
    description: 'Commission an audit, and pay for it in USDC.',
    operations: ORDER_OPERATIONS,
  },
  {
    name: 'Accounts',
    description: 'Sign in with a wallet or an account key.',
    operations: ACCOUNT_OPERATIONS,
  },
  {
    name: 'Claims',
    description: 'Prove that a service or a repository is yours.',
    operations: CLAIM_OPERATIONS,
  },
  {
    name: 'Owners',
    description: 'What a proven owner can do. None of it earns a point.',
    operations: OWNER_OPERATIONS,
  },
  {
    name: 'Cases',
    description: 'Disputes and complaints, their rulings, and the corrections that follow.',
    operations: CASE_OPERATIONS,
  },
  { name: 'Replies', description: 'Owners’ replies and buyers’ reviews.', operations: REPLY_OPERATIONS },
  {
    name: 'Webhooks',
    description: 'Be told of a change of tier, wallet, price or tools, and of each step of a case.',
    operations: WEBHOOKS_OPERATIONS,
  },
  {
    name: 'Embedding',
    description: 'Badges and preview images, for your own pages.',
    operations: EMBEDDING_OPERATIONS,
  },
  {
    name: 'Agents',
    description: 'The MCP server, and what a model or a crawler reads first.',
    operations: AGENTS_OPERATIONS,
  },
  {
    name: 'Instance',
    description: 'This document, and the instance’s health.',
    operations: INSTANCE_OPERATIONS,
  },
]
