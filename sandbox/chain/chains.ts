import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { type Address, type Hex, keccak256, toHex } from 'viem'
import { Journal } from '../journal'
import { evmAccount } from '../keys'
import { type LocalChain, startChain } from './anvil'
import { type Checkpoint, readCheckpoint, writeCheckpoint } from './checkpoint'
import { CHAIN_IDS, type ChainId } from './contracts'

export interface Call {
  chainId: ChainId
  /** The name from which the sender's key derives. */
  from: string
  to: Address
  data: Hex
}

/** A block with one signed transaction, or a seal: empty blocks that make all before them final. */
type Entry = { time: number } & ({ chainId: ChainId; transaction: Hex } | { isSeal: true })

/** A seal's blocks, in seconds before its time. The first of them becomes `finalized`. */
const SEAL_BLOCKS = [4, 2, 0]
const ENTRIES_PER_CHECKPOINT = 150
const GAS_LIMIT = 3_000_000n

/**
 * Three anvils that follow the journal in a folder. An entry is written before it is mined, and mining is
 * deterministic, so every process that reads the journal has the same blocks. Times are in seconds.
 * Calls must not overlap.
 */
export class Chains {
  #position = 0
  #checkpointed = 0
  #last: Entry

  private constructor(
    readonly nodes: Record<ChainId, LocalChain>,
    private readonly journal: Journal<Entry>,
    private readonly checkpointPath: string,
    genesis: number,
  ) {
    this.#last = { time: genesis, isSeal: true }
  }

  static async open(folder: string, genesis: number): Promise<Chains> {
    const start = (chainId: ChainId): Promise<LocalChain> => startChain({ chainId, timestamp: genesis })
    const [ethereum, base, arbitrum] = await Promise.all([start(1), start(8453), start(42161)])
    const nodes = { 1: ethereum, 8453: base, 42161: arbitrum }
    const journal = new Journal<Entry>(join(folder, 'journal.jsonl'))
    const checkpointPath = join(folder, 'checkpoint.json')
    const checkpoint = await readCheckpoint(checkpointPath)
    const chains = new Chains(nodes, journal, checkpointPath, genesis)
    try {
      await chains.#restore(checkpoint)
      return chains
    } catch (error) {
      await chains.close()
      if (!checkpoint) throw error
      // Another version of anvil may have written it.
      await rm(checkpointPath, { force: true })
      return Chains.open(folder, genesis)
    }
  }

  /** Of the newest block. */
  get time(): number {
    return this.#last.time
  }

  get isSealed(): boolean {
    return 'isSeal' in this.#last
  }

  /** Mines whatever the journal has gained. */
  async follow(): Promise<void> {
    for (const entry of this.journal.read().slice(this.#position)) {
      if ('isSeal' in entry) await this.#onEach((node) => this.#mineSeal(node, entry.time))
      else {
        const node = this.nodes[entry.chainId]
        await node.client.sendRawTransaction({ serializedTransaction: entry.transaction })
        await mineAt(node, entry.time)
      }
      this.#last = entry
      this.#position++
    }
  }

  /** Mines a call in a block of its own. Null when another process wrote first, and so nothing was sent. */
  async trySend({ chainId, from, to, data }: Call, time: number): Promise<Hex | null> {
    const account = evmAccount(from)
    const nonce = await this.nodes[chainId].client.getTransactionCount(account)
    const transaction = await account.signTransaction({
      chainId,
      nonce,
      to,
      data,
      gas: GAS_LIMIT,
      gasPrice: 0n,
    })
    return (await this.#write({ time, chainId, transaction })) ? keccak256(transaction) : null
  }

  async seal(time: number): Promise<void> {
    // A dump holds only the newest state. Taken before a seal, its replay brings back the finalized one.
    const isDue = this.#position - this.#checkpointed >= ENTRIES_PER_CHECKPOINT
    const checkpoint = isDue ? await this.#dump() : null
    while (!(await this.#write({ time, isSeal: true })));
    if (!checkpoint) return
    await writeCheckpoint(this.checkpointPath, checkpoint)
    this.#checkpointed = checkpoint.position
  }

  close(): Promise<void> {
    return this.#onEach((node) => node.close())
  }

  async #write(entry: Entry): Promise<boolean> {
    const isOurs = this.journal.claim(this.#position, { ...entry, time: Math.max(entry.time, this.time) })
    await this.follow()
    return isOurs
  }

  async #mineSeal(node: LocalChain, time: number): Promise<void> {
    for (const early of SEAL_BLOCKS) await mineAt(node, Math.max(time - early, this.time))
  }

  async #dump(): Promise<Checkpoint> {
    const states: Checkpoint['states'] = {}
    await this.#onEach(async ({ client }, chainId) => {
      states[chainId] = await client.dumpState()
    })
    return { position: this.#position, states }
  }

  async #restore(checkpoint: Checkpoint | null): Promise<void> {
    await this.#onEach(({ client }) => client.setAutomine(false))
    const last = checkpoint && this.journal.read()[checkpoint.position - 1]
    if (checkpoint && last) {
      await this.#onEach(({ client }, chainId) =>
        client.loadState({ state: checkpoint.states[chainId] ?? '0x' }),
      )
      this.#position = this.#checkpointed = checkpoint.position
      this.#last = last
    }
    await this.follow()
  }

  async #onEach(work: (node: LocalChain, chainId: ChainId) => Promise<void>): Promise<void> {
    await Promise.all(CHAIN_IDS.map((chainId) => work(this.nodes[chainId], chainId)))
  }
}

/** viem knows only another node's `evm_mine`. anvil's takes the block's time. */
type MineAt = { Method: 'evm_mine'; Parameters: [Hex]; ReturnType: Hex }

async function mineAt({ client }: LocalChain, time: number): Promise<void> {
  await client.request<MineAt>({ method: 'evm_mine', params: [toHex(time)] })
}
