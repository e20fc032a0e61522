import { addDays, latestNight } from '@/lib/core/time'
import type { Database } from '@/lib/db/client'
import { RESUMABLE_MS } from './lease'

/** Whether no run since the last 03:30 UTC has been published, or a later one may still be finished. */
export async function isRunDue(db: Database, now: Date): Promise<boolean> {
  const tonights = { publishedAt: { not: null }, asOf: { gte: latestNight(now) } }
  const unfinished = { isOpen: true, backdated: false, asOf: { gt: new Date(now.getTime() - RESUMABLE_MS) } }
  return (await db.run.count({ where: tonights })) === 0 || (await db.run.count({ where: unfinished })) > 0
}

/** Which of the last `count` nights the sandbox has yet to live through, oldest first. */
export async function nightsToSimulate(db: Database, now: Date, count: number): Promise<Date[]> {
  const last = await db.run.findFirst({ orderBy: { asOf: 'desc' } })
  const nights = Array.from({ length: count }, (_, index) => addDays(latestNight(now), index + 1 - count))
  return nights.filter((night) => !last || (last.isOpen ? night >= last.asOf : night > last.asOf))
}
