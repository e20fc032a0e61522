import { Halt } from '@/lib/core/verdicts'
import { BOT_NAME, type HttpClient } from '@/lib/net/client'
import type { Reply } from '@/lib/net/reply'
import { readRobotsTxt } from '@/lib/protocols/robots-txt'
import { refusalIn } from './refusals'

// RFC 9309 asks a crawler to read at least 500 KiB.
const MAX_BYTES = 512 * 1024

/** A probe that ends at robots.txt. That file, not the endpoint, is then its evidence. */
export class RobotsHalt extends Halt {
  constructor(
    halt: Halt,
    readonly url: URL,
    readonly status: number | null = null,
    readonly excerpt = '',
  ) {
    super(halt.reason, halt.detail, halt.retryAfterSeconds)
  }
}

type Check = (url: URL) => RobotsHalt | null

const NO_RULES: Check = () => null

function ruleCheck(file: URL, text: string): Check {
  const objectionTo = readRobotsTxt(text, BOT_NAME)
  return (url) => {
    const objection = objectionTo(url)
    return (
      objection && new RobotsHalt(new Halt('robots_rule', objection.detail), file, 200, objection.excerpt)
    )
  }
}

/** A file over the limit loses its last line, since `Disallow: /private` may have been cut to `Disallow: /`. */
async function wholeLinesOf(reply: Reply): Promise<string> {
  let text = ''
  try {
    for await (const part of reply.stream(MAX_BYTES)) text += part
    return text
  } catch (error) {
    if (!(error instanceof Halt && error.reason === 'too_large')) throw error
    return text.slice(0, Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r'), 0))
  }
}

/** Reads each origin's robots.txt once, by RFC 9309. One instance serves one night's visit to one host. */
export class Robots {
  readonly #checks = new Map<string, Promise<Check>>()

  constructor(
    private readonly http: HttpClient,
    private readonly trustedOrigin?: string,
  ) {}

  async permit(url: URL): Promise<void> {
    const check = this.#checks.get(url.origin) ?? this.#load(new URL('/robots.txt', url))
    this.#checks.set(url.origin, check)
    const halt = (await check)(url)
    if (halt) throw halt
  }

  async #load(file: URL, isRetry = false): Promise<Check> {
    try {
      const reply = await this.http.send({ url: file, trustedOrigin: this.trustedOrigin })
      if (reply.ok) return ruleCheck(file, await wholeLinesOf(reply))
      const body = await reply.skim()
      if (reply.status < 500 && reply.status !== 429) return NO_RULES
      const refusal = refusalIn(reply)
      if (!refusal && !isRetry) return this.#load(file, true)
      const halt = new RobotsHalt(
        refusal && refusal.reason !== 'server_error'
          ? refusal
          : new Halt('robots_unreachable', `HTTP ${reply.status}`, refusal?.retryAfterSeconds),
        file,
        reply.status,
        body,
      )
      return () => halt
    } catch (error) {
      if (!(error instanceof Halt)) throw error
      // The host answered, but with no file that we can read.
      if (['too_many_redirects', 'bad_redirect', 'bad_encoding', 'too_large'].includes(error.reason))
        return NO_RULES
      if (!isRetry && ['dns', 'connection', 'timeout'].includes(error.reason)) return this.#load(file, true)
      // A dead host fails here first. That is downtime, not an opt-out.
      const halt = new RobotsHalt(error, file)
      return () => halt
    }
  }
}
