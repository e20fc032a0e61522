import type { Slot, Solana } from '@/lib/chain/solana'
import { Halt } from '@/lib/core/verdicts'

/** The last finalized block that was made by this time. Searched for, since slots vary in length. */
export async function lastBlockBy(solana: Solana, time: number): Promise<Slot> {
  const finalized = await solana.finalized()
  let tooLate = finalized + 1
  let found: Slot | null = null

  async function tryFrom(slot: number): Promise<Slot | null> {
    const block = await solana.firstBlockIn(slot, tooLate - 1)
    if (block && block.at <= time) return block
    tooLate = slot
    return null
  }

  // Striding back from the tip spares a node that has dropped its oldest blocks.
  for (let stride = 0; !found; stride = stride * 8 || 64) {
    if (tooLate <= solana.firstKept)
      throw new Halt('not_found', `the node has no block as old as ${new Date(time).toISOString()}`)
    found = await tryFrom(Math.max(finalized - stride, solana.firstKept))
  }
  while (tooLate - found.slot > 1) found = (await tryFrom(Math.floor((found.slot + tooLate) / 2))) ?? found
  return found
}
