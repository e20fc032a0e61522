import type { EvmChain } from '@/lib/core/networks'
import type { Run } from '@/lib/core/run'
import type { FeedContext, FeedPage } from '../feed'

export type StageContext = FeedContext & {
  run: Run
  chain: EvmChain
  agentsPerPage: number
}

export type Walk = 'identities' | 'feedback'

/** A sweep goes through its stages in order, and each stage through its own pages. */
export interface Cursor {
  stage: number
  /** How far the stage has come: a count of agents, or of milliseconds for one that visits hosts. */
  position: number
  /** The agents that the stage could not read, and how many of its latest pages it lost. */
  missed: number
  losses: number
  block: number
  agentCount: number
  calls: number
  /** Where each walk over the agents starts. One that is cut short leaves here where the next night's should. */
  startAt: Record<Walk, number>
  problems: Partial<Record<Walk, string>>
}

export type StagePage = Partial<Pick<FeedPage<Cursor>, 'listings' | 'store'>> & {
  changes?: Partial<Cursor>
  isDone: boolean
}

export type Stage = (context: StageContext, cursor: Cursor) => Promise<StagePage>

export function feedIdOf(chain: EvmChain): string {
  return `erc8004:${chain}`
}
