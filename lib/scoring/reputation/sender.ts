import { STOP_CLASSES } from '@/lib/protocols/reputation/outcomes'
import { POLICY } from '@/lib/protocols/reputation/policy'
import type { SenderRecord } from '@/lib/protocols/reputation/reports'
import type { Stop } from './events'
import { shareOf, Tally, windowStart } from './shares'

/** Each class of stop that enough different anchors stand behind. Of a stop that was resolved later, the last word counts. */
export function senderClassesOf(stops: readonly Stop[], now: number): SenderRecord['classes'] {
  const latest = [...new Map(stops.map((stop) => [stop.interaction, stop])).values()]
  const counted = latest.filter(({ counts, at }) => counts && at > windowStart(now))
  const classes: SenderRecord['classes'] = {}
  for (const name of STOP_CLASSES) {
    const refusers = new Tally()
    for (const stop of counted) if (stop.class === name) refusers.add(stop.party)
    if (refusers.parties < POLICY.thresholdRefusers) continue
    const top = shareOf(refusers.largest, refusers.total) ?? 0
    classes[name] = { count: refusers.total, refusers: refusers.parties, top_refuser_share: top }
  }
  return classes
}
