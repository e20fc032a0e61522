import { setTimeout as sleep } from 'node:timers/promises'
import { request } from 'undici'
import { residentMb } from '../usage'
import type { Site } from './site'

const LOOK_EVERY_MS = 20
const AT_ONCE = 8
/** The slow reader takes this much, stops for that long, and then takes the rest. */
const STALL = { afterBytes: 1_000_000, ms: 5000 }

/** The size of data.json, and how far the site's memory had risen in all by the end of each kind of download. In MB. */
export interface Downloads {
  size: number
  alone: number
  stalled: number
  together: number
}

async function download(origin: string, { stallMs = 0, encoding = 'identity' } = {}): Promise<number> {
  const headers = { 'accept-encoding': encoding }
  const { statusCode, body } = await request(`${origin}/data.json`, { headers, reset: true })
  if (statusCode !== 200) throw new Error(`/data.json answered ${statusCode}`)
  let bytes = 0
  for await (const chunk of body) {
    if (bytes < STALL.afterBytes && bytes + chunk.length >= STALL.afterBytes) await sleep(stallMs)
    bytes += chunk.length
  }
  return bytes
}

/** Each rise counts from the lowest point so far, so that collecting earlier garbage hides none of it. */
function watchingGrowth(pid: number): (work: () => Promise<unknown>) => Promise<number> {
  let [least, growth] = [Infinity, 0]
  const look = async (): Promise<void> => {
    const resident = await residentMb(pid)
    least = Math.min(least, resident)
    growth = Math.max(growth, resident - least)
  }
  return async (work) => {
    await look()
    const ended = work().then(() => true)
    for (let isOver = false; !isOver; await look())
      isOver = await Promise.race([ended, sleep(LOOK_EVERY_MS, false)])
    return growth
  }
}

/** On a site that has served little else, since memory that other requests had left free would hide any growth. */
export async function measureDownloads({ origin, pid }: Site): Promise<Downloads> {
  // It sends no body, but has the route's code loaded.
  await request(`${origin}/data.json`, { headers: { 'if-none-match': '*' }, reset: true })
  const growthAfter = watchingGrowth(pid)
  let bytes = 0
  const alone = await growthAfter(async () => {
    bytes = await download(origin)
  })
  const stalled = await growthAfter(() => download(origin, { stallMs: STALL.ms }))
  const encodings = Array.from({ length: AT_ONCE }, (_, reader) => (reader === 0 ? 'gzip' : 'identity'))
  const together = await growthAfter(() =>
    Promise.all(encodings.map((encoding) => download(origin, { encoding }))),
  )
  return { size: bytes / 2 ** 20, alone, stalled, together }
}
