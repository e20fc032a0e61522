export const MINUTE_MS = 60_000
export const HOUR_MS = 60 * MINUTE_MS
export const DAY_MS = 24 * HOUR_MS

export const NIGHTLY = { hour: 3, minute: 30 } as const

/** The last 03:30 UTC at or before `now`. */
export function latestNight(now: Date): Date {
  const offset = NIGHTLY.hour * HOUR_MS + NIGHTLY.minute * MINUTE_MS
  return new Date(Math.floor((now.getTime() - offset) / DAY_MS) * DAY_MS + offset)
}

export function addDays(time: Date, days: number): Date {
  return new Date(time.getTime() + days * DAY_MS)
}

/** The UTC day of a time in milliseconds, counted from 1970. */
export function dayOf(time: number): number {
  return Math.floor(time / DAY_MS)
}

export function startOfDay(time: number): Date {
  return new Date(dayOf(time) * DAY_MS)
}

export function formatDay(time: Date | string | number): string {
  return new Date(time).toISOString().slice(0, 10)
}

export function formatTime(time: Date | string): string {
  return `${new Date(time).toISOString().slice(0, 16).replace('T', ' ')} UTC`
}
