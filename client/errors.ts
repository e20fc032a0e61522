import type { JsonObject } from '../lib/core/json'

/** The bureau refused a request, or could not be reached. */
export class BureauError extends Error {
  override name = 'BureauError'

  constructor(
    /** The problem's code; or `unreachable`, or `bad_reply` for an answer that is not a bureau's. */
    readonly code: string,
    message: string,
    /** Null when there was no answer. */
    readonly status: number | null = null,
    /** The whole RFC 9457 problem, which can have further members. */
    readonly problem: JsonObject = {},
    options?: ErrorOptions,
  ) {
    super(message, options)
  }

  /** Whether the same request may succeed later. */
  get isTransient(): boolean {
    return this.status === null || this.status === 429 || this.status >= 500
  }
}

/** For a reply that succeeded, and has the wrong shape. */
export function notABureau(origin: string): BureauError {
  return new BureauError('bad_reply', `${origin} did not answer as a bureau does.`, 200)
}
