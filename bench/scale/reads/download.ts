import { setTimeout as sleep } from 'node:timers/promises'
import { request } from 'undici'
import { residentMb } from '../usage'
import type { Site } from './site'

const LOOK_EVERY_MS = 100
const AT_ONCE = 8
/** The slow reader takes this much, stops for that long, and then takes the rest. */
const STALL = { afterBytes: 1_000_000, ms: 5000 }

/** The size of data.json, and the most that the site's memory grew by while it was sent. All are in MB. */
export interface Downloads {
  size: number
  alone: number
  stalled: number
  together: number
}

async function download(origin: string, stallMs = 0): Promise<number> {
  const { statusCode, body } = await request(`${origin}/data.json`, { reset: true })
  if (statusCode !== 200) throw new Error(`/data.json answered ${statusCode}`)
  let bytes = 0
  for await (const chunk of body) {
    if (bytes < STALL.afterBytes && bytes + chunk.length >= STALL.afterBytes) await sleep(stallMs)
    bytes += chunk.length
  }
  return bytes
}

async function growthDuring(pid: number, work: () => Promise<unknown>): Promise<number> {
  const before = await residentMb(pid)
  const ended = work().then(() => true)
  let most = before
  for (let isOver = false; !isOver; most = Math.max(most, await residentMb(pid)))
    isOver = await Promise.race([ended, sleep(LOOK_EVERY_MS, false)])
  return most - before
}

/** On a site that has served little else, since memory that other requests had left free would hide any growth. */
export async function measureDownloads({ origin, pid }: Site): Promise<Downloads> {
  let bytes = 0
  const alone = await growthDuring(pid, async () => {
    bytes = await download(origin)
  })
  const stalled = await growthDuring(pid, () => download(origin, STALL.ms))
  const together = await growthDuring(pid, () =>
    Promise.all(Array.from({ length: AT_ONCE }, () => download(origin))),
  )
  return { size: bytes / 2 ** 20, alone, stalled, together }
}
