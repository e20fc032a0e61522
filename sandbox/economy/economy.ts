import { existsSync } from 'node:fs'
import { join } from 'node:path'
import pLimit from 'p-limit'
import type { Hex } from 'viem'
import type { ChainClient, LocalChain } from '../chain/anvil'
import type { Call } from '../chain/chains'
import { BASE, type ChainId } from '../chain/contracts'
import { type Clock, unixSeconds } from '../clock'
import type { Till } from '../x402/facilitator'
import type { Logbook } from './logbook'
import { openWorld, type World } from './world'

/** Starts the chains when they are first needed, and brings them up to the clock whenever they are. */
export class Economy implements Till {
  readonly #inTurn = pLimit(1)
  #current: { folder: string; world: World } | null = null
  #isClosed = false

  constructor(
    private readonly clock: Clock,
    private readonly folder: string,
  ) {}

  /** Of the chains that were last open. */
  get logbook(): Logbook | undefined {
    return this.#current?.world.logbook
  }

  /** Null while the chains are held and have yet to begin. */
  node(chainId: ChainId): Promise<LocalChain | null> {
    return this.#inTurn(async () => {
      const world = await this.#world()
      await world?.liveUntil(this.#timeIn(world))
      return world?.chains.nodes[chainId] ?? null
    })
  }

  async open(): Promise<ChainClient | null> {
    return (await this.node(BASE))?.client ?? null
  }

  send(call: Call): Promise<Hex> {
    return this.#inTurn(async () => {
      const world = await this.#world()
      if (!world) throw new Error("The sandbox's chains have not begun")
      return world.send(call, this.#timeIn(world))
    })
  }

  close(): Promise<void> {
    this.#isClosed = true
    return this.#inTurn(() => this.#leave())
  }

  #timeIn({ chains }: World): number {
    return this.clock.holdsChains ? chains.time : unixSeconds(this.clock.now)
  }

  /** Each epoch has a folder, so that a new database never meets the chains of an old one. */
  async #world(): Promise<World | null> {
    const epoch = this.clock.startOf(0)
    const folder = join(this.folder, String(epoch.getTime()))
    if (this.#current?.folder === folder) return this.#current.world
    await this.#leave()
    if (this.#isClosed || (this.clock.holdsChains && !existsSync(folder))) return null
    this.#current = { folder, world: await openWorld(folder, epoch) }
    return this.#current.world
  }

  async #leave(): Promise<void> {
    await this.#current?.world.close()
    this.#current = null
  }
}
