import { findKeyShapes } from './find'
import { possibleSecrets } from './shapes'

/** A run this long from a known secret is cut wherever it appears, so that a fragment gives nothing away. */
const RUN = 8
/** Enough to tell which key it is. */
const KEPT = 4
const MOST_RUNS = 500_000

function addRuns(runs: Set<string>, secret: string): void {
  const hidden = secret.length < 2 * RUN ? secret : secret.slice(KEPT)
  for (let at = 0; at + RUN <= hidden.length && runs.size < MOST_RUNS; at++) {
    const run = hidden.slice(at, at + RUN)
    if (!/\s/.test(run)) runs.add(run)
  }
}

/** Cuts secrets short in everything that a report publishes. */
export class Redactor {
  readonly #runs = new Set<string>()

  learn(secret: string): void {
    addRuns(this.#runs, secret)
  }

  redact(text: string): string {
    // A reason may hold a secret that is in no file as such, having been decoded.
    const own = new Set<string>()
    for (const { span } of findKeyShapes(text)) addRuns(own, text.slice(span.start, span.end))
    for (const secret of possibleSecrets(text)) addRuns(own, secret)
    if (own.size + this.#runs.size === 0) return text

    let redacted = ''
    let hiddenUpTo = -1
    for (let at = 0; at < text.length; at++) {
      const run = text.slice(at, at + RUN)
      if (own.has(run) || this.#runs.has(run)) {
        if (at > hiddenUpTo) redacted += '…'
        hiddenUpTo = at + RUN
      }
      if (at >= hiddenUpTo) redacted += text.charAt(at)
    }
    return redacted
  }
}
