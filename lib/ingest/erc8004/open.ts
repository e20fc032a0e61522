import { numberToHex } from 'viem'
import { dig } from '@/lib/core/json'
import { Halt, ignoreHalt } from '@/lib/core/verdicts'
import { IDENTITY_REGISTRY, NO_SUCH_AGENT, ownerOf } from '@/lib/protocols/erc8004/registry'
import { Contracts } from './contracts'
import { type Cursor, feedIdOf, type StageContext, type StagePage, type Walk } from './stage'

const MAX_AGENTS = 2 ** 30
const GUESSES_PER_BATCH = 32

/** Ids are dense from 0 and there is no `totalSupply`, so the count is the first id that has no owner. */
async function countAgents(contracts: Contracts): Promise<number> {
  let [least, most] = [0, MAX_AGENTS]
  let ids = Array.from({ length: Math.log2(MAX_AGENTS) + 1 }, (_, power) => 2 ** power - 1)
  while (least < most) {
    const answers = await contracts.ask(ids.map((id) => ownerOf(BigInt(id))))
    for (const [index, id] of ids.entries()) {
      const answer = answers[index]
      if (answer?.success && answer.returnData !== '0x') least = Math.max(least, id + 1)
      else if (answer?.returnData.startsWith(NO_SUCH_AGENT)) most = Math.min(most, id)
      else throw new Halt('not_protocol', 'the identity registry does not say whether an agent exists')
    }
    const step = Math.ceil((most - least) / GUESSES_PER_BATCH)
    ids = Array.from({ length: Math.ceil((most - least) / step) }, (_, index) => least + index * step)
  }
  if (least > most || least === MAX_AGENTS) throw new Halt('not_protocol', "the agents' ids are not dense")
  return least
}

/** The agents as of an earlier block. Null if the node has dropped that state. */
async function countAt(contracts: Contracts, block: number): Promise<number | null> {
  contracts.block = block
  const count = async (): Promise<number> => {
    const code = await contracts.evm.pool.request('eth_getCode', [IDENTITY_REGISTRY, numberToHex(block)])
    return code === '0x' ? 0 : countAgents(contracts)
  }
  return count().catch(ignoreHalt)
}

async function lastStarts({ db, run, chain }: StageContext): Promise<Cursor['startAt']> {
  const last = await db.sweep.findFirst({
    where: { feed: feedIdOf(chain), runId: { lt: run.id }, pages: { gt: 0 } },
    orderBy: { runId: 'desc' },
  })
  const of = (walk: Walk): number => Number(dig(last?.cursor, 'startAt', walk) ?? 0)
  return { identities: of('identities'), feedback: of('feedback') }
}

/** Chooses the final block that the sweep reads: the last one by the run's time, if the node still has it. */
export async function open(context: StageContext): Promise<StagePage> {
  const contracts = new Contracts(context, 0, 0)
  const final = await contracts.evm.finalized()
  contracts.block = final.number
  let found = { block: final.number, agentCount: await countAgents(contracts) }

  const timely = await contracts.evm.lastBlockBy(context.run.asOf.getTime(), final).catch(ignoreHalt)
  if (timely && timely.number < final.number) {
    const agentCount = await countAt(contracts, timely.number)
    if (agentCount !== null) found = { block: timely.number, agentCount }
  }
  return { changes: { ...found, calls: contracts.calls, startAt: await lastStarts(context) }, isDone: true }
}
