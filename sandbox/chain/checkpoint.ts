import { readFile, rename, writeFile } from 'node:fs/promises'
import type { Hex } from 'viem'
import type { ChainId } from './contracts'

/** anvil's dump of each chain after `position` entries of the journal. It only shortens a start. */
export interface Checkpoint {
  position: number
  states: Partial<Record<ChainId, Hex>>
}

/** Null when there is none that can be read, which leaves the whole journal to be replayed. */
export async function readCheckpoint(path: string): Promise<Checkpoint | null> {
  try {
    return JSON.parse(await readFile(path, 'utf8'))
  } catch {
    return null
  }
}

export async function writeCheckpoint(path: string, checkpoint: Checkpoint): Promise<void> {
  const draft = `${path}.${process.pid}`
  await writeFile(draft, JSON.stringify(checkpoint))
  await rename(draft, path)
}
