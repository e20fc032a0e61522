import { readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { tightenHeap } from '@/lib/core/heap'
import { shareLost } from '@/lib/net/attention'

/** Any machine can attend to this many hosts. */
const ALWAYS_ADMITTED = 64
const MOST_SHARE_LOST = 0.2
/** Hosts that began together would keep in step, and their answers would queue behind each other. */
const STAGGER_MS = 2
const ASK_AGAIN_MS = 50
/** A host seldom takes more than four sockets, and sixteen while it hangs. The rest of the process needs some too. */
const DESCRIPTORS = { perHost: 8, reserved: 100 }

/** Node.js has raised the limit as far as it may. Only Linux says to what, and elsewhere it is ample. */
function descriptorLimit(): number {
  try {
    const limits = readFileSync(/* turbopackIgnore: true */ '/proc/self/limits', 'utf8')
    return Number(/^Max open files +(\d+)/m.exec(limits)?.[1] ?? Infinity)
  } catch {
    return Infinity
  }
}

export type Admission = <Result>(visit: () => Promise<Result>) => Promise<Result>

/** Begins each visit in its turn, once the process has the descriptors and the attention to spare for it. */
export function createAdmission(descriptors = descriptorLimit(), lost = shareLost): Admission {
  const most = Math.max(Math.floor((descriptors - DESCRIPTORS.reserved) / DESCRIPTORS.perHost), 1)
  let visits = 0
  let loosenHeap: (() => void) | undefined
  let queue = Promise.resolve()
  const awaitRoom = async (): Promise<void> => {
    if (visits >= ALWAYS_ADMITTED) await sleep(STAGGER_MS)
    while (visits >= most || (visits >= ALWAYS_ADMITTED && lost() > MOST_SHARE_LOST))
      await sleep(ASK_AGAIN_MS)
    // A crowd's probes are live until they are stored.
    if (++visits === ALWAYS_ADMITTED) loosenHeap ??= tightenHeap()
  }
  return async (visit) => {
    queue = queue.then(awaitRoom)
    await queue
    try {
      return await visit()
    } finally {
      if (--visits === 0) {
        loosenHeap?.()
        loosenHeap = undefined
      }
    }
  }
}
