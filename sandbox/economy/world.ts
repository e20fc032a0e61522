import { join } from 'node:path'
import type { Hex } from 'viem'
import { log } from '@/lib/core/log'
import { type Call, Chains } from '../chain/chains'
import { BASE } from '../chain/contracts'
import { Clock, unixSeconds } from '../clock'
import type { Purchase } from './acts'
import { Logbook } from './logbook'
import { openShops, type Shops } from './shopping'
import { type Event, eventsBetween, OPENING_DAY } from './story'

/** The chains of one epoch, and the story that plays out on them. Times are in seconds. Calls must not overlap. */
export interface World {
  chains: Chains
  logbook: Logbook
  /** Plays the story up to a time, and leaves all of it final. */
  liveUntil(time: number): Promise<void>
  /** Mines a visitor's call at a time, after all that the story has before it. */
  send(call: Call, time: number): Promise<Hex>
  close(): Promise<void>
}

/** An idle chain may fall this far behind before it mines empty blocks. */
const IDLE_SECONDS = 60

export async function openWorld(folder: string, epoch: Date): Promise<World> {
  const clock = new Clock()
  const goTo = (time: number): void =>
    clock.set({ epoch: epoch.toISOString(), at: new Date(time * 1000).toISOString() })
  goTo(unixSeconds(epoch))
  const chains = await Chains.open(folder, unixSeconds(clock.startOf(OPENING_DAY)))
  const logbook = new Logbook(join(folder, 'gateway.jsonl'))

  /** Null when another process on the same folder has played this moment already. */
  async function sendOnCue(call: Call): Promise<Hex | null> {
    const time = unixSeconds(clock.now)
    let hash: Hex | null = null
    while (!hash && chains.time < time) hash = await chains.trySend(call, time)
    return hash
  }

  const shops: Shops = await openShops(clock, {
    open: async () => chains.nodes[BASE].client,
    send: async (call) => (await sendOnCue(call)) ?? Promise.reject(new Error('Settled by another process')),
  })

  /** A refusal is no reason to stop: anyone can derive a buyer's key, and spend what it had. */
  async function shop(purchase: Purchase, time: number): Promise<void> {
    const { status, facts } = await shops.buy(purchase)
    // If another process made the purchase first, the failure here is not the seller's.
    if (status < 400) logbook.add(facts)
    if (chains.time < time) log.warn(`${purchase.buyer} could not buy ${purchase.route.url}: ${status}`)
  }

  async function play({ time, act }: Event): Promise<void> {
    await chains.follow()
    if (chains.time >= time) return
    goTo(time)
    if ('buyer' in act) await shop(act, time)
    else await sendOnCue(typeof act === 'function' ? await act(time) : act)
  }

  async function playUntil(time: number): Promise<void> {
    await chains.follow()
    for (const event of eventsBetween(clock, chains.time, time)) await play(event)
  }

  return {
    chains,
    logbook,
    async liveUntil(time) {
      await playUntil(time)
      if (!chains.isSealed || time - chains.time > IDLE_SECONDS) await chains.seal(time)
    },
    async send(call, time) {
      await playUntil(time)
      let hash: Hex | null = null
      while (!hash) hash = await chains.trySend(call, time)
      await chains.seal(time)
      return hash
    },
    async close() {
      await Promise.all([shops.close(), chains.close()])
    },
  }
}
