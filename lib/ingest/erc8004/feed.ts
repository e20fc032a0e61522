import type { Config } from '@/lib/core/config'
import { EVM_CHAINS, type EvmChain } from '@/lib/core/networks'
import type { Feed, SweepEnd } from '../feed'
import { listClaims } from './claims'
import { readFeedback } from './feedback'
import { refreshFiles } from './files'
import { readIdentities } from './identities'
import { listAgents } from './listings'
import { open } from './open'
import { checkProofs } from './proofs'
import { type Cursor, feedIdOf, type Stage } from './stage'
import { walkAgents } from './walk'

const AGENTS_PER_PAGE = 500

// The chain is read first and with no pause, since a node may keep a block's state for only minutes.
const STAGES: Stage[] = [
  open,
  walkAgents('identities', readIdentities),
  walkAgents('feedback', readFeedback),
  refreshFiles,
  listClaims,
  checkProofs,
  listAgents,
]

const STAGE_START = { position: 0, missed: 0, losses: 0 }

const FIRST_CURSOR: Cursor = {
  stage: 0,
  ...STAGE_START,
  block: 0,
  agentCount: 0,
  calls: 0,
  startAt: { identities: 0, feedback: 0 },
  problems: {},
}

function endOf({ problems }: Cursor): SweepEnd {
  const problem = [problems.identities, problems.feedback].filter(Boolean).join(' ')
  return problem ? { isWhole: false, problem } : { isWhole: true, isSteady: true }
}

function erc8004Feed(chain: EvmChain, { rpcUrls }: Config, agentsPerPage: number): Feed<Cursor> {
  return {
    id: feedIdOf(chain),
    source: 'erc8004',
    // Only the origin, since the rest may hold a key.
    url: new URL(new URL(rpcUrls[chain][0] as string).origin),
    isCounted: true,
    begin: () => ({ isFull: true, cursor: FIRST_CURSOR }),

    async readPage(_fetchJson, before, context) {
      const stage = STAGES[before.stage] as Stage
      const {
        listings = [],
        store,
        changes,
        isDone,
      } = await stage({ ...context, chain, agentsPerPage }, before)
      const cursor = { ...before, ...changes, ...(isDone && { stage: before.stage + 1, ...STAGE_START }) }
      const next = cursor.stage < STAGES.length ? { cursor } : { end: endOf(cursor) }
      return { listings, deleted: [], store, next }
    },
  }
}

/** The ERC-8004 registries, one feed to a chain. */
export function erc8004Feeds(config: Config, agentsPerPage = AGENTS_PER_PAGE): Feed<Cursor>[] {
  return EVM_CHAINS.map((chain) => erc8004Feed(chain, config, agentsPerPage))
}
