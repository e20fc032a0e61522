import { RpcFailure } from '@/lib/chain/rpc'
import { cleanText, formatCount, plural } from '@/lib/core/text'
import { asHalt, Halt, ignoreHalt } from '@/lib/core/verdicts'
import type { Queries } from '@/lib/db/client'
import { BudgetSpent, Contracts } from './contracts'
import type { Stage, StageContext, Walk } from './stage'

/** After this many pages lost in a row, asking for more only wastes the night. */
const LOSSES_TO_GIVE_UP = 5

export interface Stretch {
  /** How many of the ids it dealt with, from the first, and how many of those it could not read. */
  length: number
  missed: number
  store?(db: Queries): Promise<void>
}

type ReadStretch = (context: StageContext, contracts: Contracts, ids: number[]) => Promise<Stretch>

const SUBJECTS: Record<Walk, string> = { identities: 'The registration', feedback: 'The feedback' }

/** A node that is no archive drops a block's state within minutes. The newest final block then takes over. */
async function moveOnIfDropped(contracts: Contracts, failure: Halt): Promise<boolean> {
  const isDropped =
    failure instanceof RpcFailure && (failure.fault === 'history' || /\bstate\b/.test(failure.detail))
  if (!isDropped) return false
  contracts.requireBudget()
  const { number } = await contracts.evm.finalized()
  if (number <= contracts.block) return false
  contracts.block = number
  return true
}

async function tryStretch(contracts: Contracts, read: () => Promise<Stretch>): Promise<Stretch | Halt> {
  const attempt = (): Promise<Stretch | Halt> => read().catch(asHalt)
  const first = await attempt()
  return first instanceof Halt && (await moveOnIfDropped(contracts, first).catch(ignoreHalt))
    ? attempt()
    : first
}

/**
 * A stage that reads every agent's state, every night. It keeps no checkpoint from one night to the next, so a
 * page that is lost is reported, changes nothing, and is read again the next night.
 */
export function walkAgents(walk: Walk, read: ReadStretch): Stage {
  return async (context, cursor) => {
    const { agentCount, position, startAt } = cursor
    const left = agentCount - position
    if (left === 0) return { isDone: true }
    const idAt = (offset: number): number => (startAt[walk] + position + offset) % agentCount
    const ids = Array.from({ length: Math.min(left, context.agentsPerPage) }, (_, offset) => idAt(offset))

    const contracts = new Contracts(context, cursor.block, cursor.calls)
    const result = await tryStretch(contracts, () => read(context, contracts, ids))
    const isLost = result instanceof Halt
    const losses = isLost ? cursor.losses + 1 : 0
    const givesUp = result instanceof BudgetSpent || losses >= LOSSES_TO_GIVE_UP
    const lost = givesUp ? left : ids.length
    const stretch: Stretch = isLost ? { length: lost, missed: lost } : result

    const missed = cursor.missed + stretch.missed
    const why = isLost ? cleanText(result.message, 200) : 'a call was too heavy for the node'
    const problem = `${SUBJECTS[walk]} of ${formatCount(missed)} of ${plural(agentCount, 'agent')} was not read (${why}).`
    return {
      store: stretch.store,
      isDone: stretch.length === left,
      changes: {
        position: position + stretch.length,
        missed,
        losses,
        block: contracts.block,
        calls: contracts.calls,
        ...(stretch.missed > 0 && { problems: { ...cursor.problems, [walk]: problem } }),
        ...(givesUp && { startAt: { ...startAt, [walk]: idAt(0) } }),
      },
    }
  }
}
