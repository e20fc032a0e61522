// While this process is blocked, starved or suspended it hears nothing, and that time is no host's to answer for.

const TICK_MS = 25
/** The share of time lost is averaged over about this long. */
const RECENT_MS = 1000

let ticker: NodeJS.Timeout | undefined
let timers = 0
let tickedAt = 0
const lost = { inAll: 0, atLastTick: 0, share: 0 }

function lostSinceTick(now: number): number {
  const late = now - tickedAt - TICK_MS
  return ticker && late > TICK_MS ? late : 0
}

function tick(): void {
  const now = performance.now()
  const gap = Math.max(now - tickedAt, TICK_MS)
  lost.atLastTick = lostSinceTick(now)
  lost.inAll += lost.atLastTick
  lost.share += (lost.atLastTick / gap - lost.share) * Math.min(gap / RECENT_MS, 1)
  tickedAt = now
  if (timers > 0) return
  clearInterval(ticker)
  ticker = undefined
  lost.atLastTick = lost.share = 0
}

/** A clock in milliseconds that stands still during our stalls. It sees them only while a timer of ours is running. */
export function attentiveNow(): number {
  const now = performance.now()
  return now - lost.inAll - lostSinceTick(now)
}

/** How long what is being read now may have lain unread. Timers run before sockets, so a stall may just have ticked. */
export function unheardMs(): number {
  return lost.atLastTick + lostSinceTick(performance.now())
}

/** The share of the last second or so that was lost to stalls. */
export function shareLost(): number {
  return lost.share
}

/** Like setTimeout, by the attentive clock. Gives the function that cancels it. */
export function afterAttentive(ms: number, onTime: () => void): () => void {
  if (!ticker) {
    tickedAt = performance.now()
    ticker = setInterval(tick, TICK_MS).unref()
  }
  timers++
  const dueAt = attentiveNow() + ms
  let timer: NodeJS.Timeout | undefined = setTimeout(check, ms)

  function cancel(): void {
    if (timer) timers--
    clearTimeout(timer)
    timer = undefined
  }
  function check(): void {
    const left = dueAt - attentiveNow()
    if (left > TICK_MS) {
      timer = setTimeout(check, left)
    } else {
      cancel()
      onTime()
    }
  }
  return cancel
}
