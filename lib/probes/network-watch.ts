import { ignoreHalt } from '@/lib/core/verdicts'
import type { HttpClient } from '@/lib/net/client'
import { GATEWAY_ERRORS } from '@/lib/net/failures'
import type { ProbeResult } from './probe'
import { Vigil } from './vigil'

const PATROL_MS = 1000

/** Whether a result would look just the same if the fault were in our own network. */
export function mayBeOurFault({ reason, status }: ProbeResult): boolean {
  if (['dns', 'connection', 'timeout'].includes(reason)) return true
  // A proxy that has lost its way out answers plain HTTP with these.
  return ['server_error', 'robots_unreachable'].includes(reason) && GATEWAY_ERRORS.includes(status ?? 0)
}

/** Tells a dead host from our own outage: a failure counts only if some host answers after it. */
export class NetworkWatch {
  readonly #answers: Vigil
  /** Open connections go on answering when our resolver has failed, so names have a vigil of their own. */
  readonly #names: Vigil
  #visits = 0
  #patrol: NodeJS.Timeout | undefined

  constructor(
    http: HttpClient,
    /** Hosts that should be answering, asked only when nothing else is heard. */
    findWitnesses: () => Promise<URL[]>,
  ) {
    this.#answers = new Vigil({
      findWitnesses,
      lastSeenAt: () => http.lastHeardAt,
      ask: (witness) =>
        http.send({ url: new URL('/robots.txt', witness) }).then((reply) => reply.skim(), ignoreHalt),
    })
    this.#names = new Vigil({
      findWitnesses,
      lastSeenAt: () => http.lastResolvedAt,
      ask: (witness) => http.resolvesPrivately(witness),
    })
  }

  /** For a request that has just failed. */
  isUp(): Promise<boolean> {
    return this.#answers.worksNow()
  }

  /** Whether what this failure needed of our network works for other hosts. */
  worksAfter({ reason }: ProbeResult, host: string): Promise<boolean> {
    const vigil = reason === 'dns' ? this.#names : this.#answers
    vigil.noteFailure(host)
    return vigil.worksNow()
  }

  /** Whether an outage, or what may have been one, was seen to end after this time. */
  cameBackSince(time: number): boolean {
    return Math.max(this.#answers.cameBackAt, this.#names.cameBackAt) > time
  }

  /** An outage can swallow a request and be over before that times out, so a silence is looked into at once. */
  async whileWatching<Result>(visit: () => Promise<Result>): Promise<Result> {
    if (this.#visits++ === 0) this.#patrol = setInterval(() => this.#answers.lookIntoSilence(), PATROL_MS)
    try {
      return await visit()
    } finally {
      if (--this.#visits === 0) clearInterval(this.#patrol)
    }
  }
}
