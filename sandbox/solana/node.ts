import type { Router } from 'express'
import { DAY_MS } from '@/lib/core/time'
import type { Clock } from '../clock'
import { Ledger } from './ledger'
import type { NodeView } from './methods'
import type { SolanaPayments } from './payments'
import { solanaRpc } from './rpc'
import { slotAt } from './slots'
import { tradeOn } from './trade'

/** Enough for the first run to find a month of history. */
const FIRST_NIGHT = -35

interface Chain {
  epoch: number
  ledger: Ledger
  nextNight: number
}

function together(story: Ledger, visitors: Ledger): NodeView['ledger'] {
  return {
    find: (signature) => story.find(signature) ?? visitors.find(signature),
    historyOf: (address) =>
      [...story.historyOf(address), ...visitors.historyOf(address)].sort(
        (one, other) => one.slot - other.slot,
      ),
  }
}

/** The sandbox's Solana. Its story is a function of the clock, so only what visitors have paid needs keeping. */
export function solanaNode(clock: Clock, visitors?: SolanaPayments): Router {
  let chain: Chain | undefined
  return solanaRpc(() => {
    const epoch = clock.startOf(0).getTime()
    if (chain?.epoch !== epoch) chain = { epoch, ledger: new Ledger(), nextNight: FIRST_NIGHT }
    for (; chain.nextNight <= clock.night; chain.nextNight++) {
      const start = clock.startOf(chain.nextNight).getTime()
      const drafts = tradeOn(chain.nextNight)
      for (const [index, draft] of drafts.entries())
        chain.ledger.add(slotAt(start + (DAY_MS * (index + 1)) / (drafts.length + 1)), draft)
    }
    const ledger = visitors ? together(chain.ledger, visitors.ledger()) : chain.ledger
    return { ledger, finalized: slotAt(clock.now) }
  })
}
