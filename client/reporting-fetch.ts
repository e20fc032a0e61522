import type { EvidenceItem } from '../lib/protocols/reputation/evidence-forms'
import type { CallProtocol } from '../lib/protocols/reputation/outcomes'
import { serviceIdOf } from '../lib/protocols/service-id'
import type { Delivery } from './batches'
import type { BureauClient } from './bureau-client'
import { type Observation, observeFailure, observeProtocol, observeReply } from './observation'
import { Outbox } from './outbox'
import { withCopy } from './reply-copy'

/** What an attestation names. */
export interface Interaction {
  interaction_id: string
  subject: string
  capability: string
}

/** Unless they are given, the subject is the URL's service, the id is random, and the headers tell the protocol. */
export type Call = Partial<Interaction> & {
  capability: string
  parent_id?: string
  protocol?: CallProtocol
} & ({ caller: string } | { caller_anchor_hash: string })

type Judgment = Partial<Observation> | undefined

export interface GatewayOptions {
  /** With the reporter's signer. */
  client: Pick<BureauClient, 'report'>
  /** The origin that the bureau lists the reporter by. */
  reporter: string
  /** Names a call that was given no third argument. One that is not named is not reported. */
  describe?(request: { url: URL; method: string; headers: Headers }): Call | null | undefined
  /** Overrides the default observation. It reads a copy of the reply while the caller has the original. */
  judge?(reply: Response, call: Call & Interaction & { latency_ms: number }): Judgment | Promise<Judgment>
  /** What reaches the agents. */
  fetch?: typeof fetch
  now?(): Date
  /** Past this many waiting facts, calls go unreported. The default is 10,000. */
  maxQueued?: number
  /** How long a fact waits for others. The default is 5,000, and Infinity leaves sending to `flush`. */
  flushMs?: number
  /** Hears of every failure to report that `flush` does not hand back. The default is `console.warn`. */
  onError?(error: unknown): void
}

export interface ReportingFetch {
  (input: string | URL | Request, init?: RequestInit, call?: Call): Promise<Response>
  /** Undefined for a reply that is not reported. It can be attested once its fact has been sent. */
  interactionOf(reply: Response): Interaction | undefined
  /** Sends the facts of all calls that have been answered. If it throws, they stay queued. */
  flush(): Promise<Delivery>
}

/** A fetch that also reports each call as a fact. Reporting never fails a call, and no call waits for it. */
export function reportingFetch(options: GatewayOptions): ReportingFetch {
  const { client, reporter, describe, judge, maxQueued = 10_000, flushMs = 5000 } = options
  const { fetch: send = fetch, now = () => new Date(), onError = console.warn } = options
  // Not even a failing listener may reach the caller.
  const warn = (error: unknown): undefined => void Promise.resolve(error).then(onError).catch(console.warn)
  const outbox = new Outbox({ send: (items) => client.report(reporter, items), maxQueued, flushMs, warn })
  const interactions = new WeakMap<Response, Interaction>()

  function guarded<Result>(work: () => Result): Result | undefined {
    try {
      return work()
    } catch (error) {
      return warn(error)
    }
  }

  /** Gives what records the call when it ends. */
  function begin(
    ...[input, init, given]: Parameters<ReportingFetch>
  ): ((ending: { reply: Response } | { reply?: undefined; error: unknown }) => void) | undefined {
    const request = input instanceof Request ? input : undefined
    const url = new URL(request?.url ?? String(input))
    const method = init?.method ?? request?.method ?? 'GET'
    const headers = new Headers(init?.headers ?? request?.headers)
    const named = given ?? describe?.({ url, method, headers })
    if (!named) return undefined
    const { subject = serviceIdOf(url), interaction_id = crypto.randomUUID(), ...call } = named
    const protocol = call.protocol ?? observeProtocol(url, headers)
    const interaction = { interaction_id, subject, capability: call.capability }
    const [started_at, startedMs] = [now().toISOString(), performance.now()]

    return (ending) => {
      const { reply } = ending
      const latency_ms = Math.round(performance.now() - startedMs)
      const seen = ending.reply
        ? observeReply(ending.reply, headers, latency_ms)
        : observeFailure(ending.error, init?.signal ?? request?.signal)
      if (!seen) return
      const timing = { started_at, ended_at: now().toISOString(), ...(reply && { latency_ms }) }
      const isQueued = outbox.add(async (): Promise<EvidenceItem> => {
        const judgment =
          judge &&
          reply &&
          (await withCopy(reply, async (copy) => judge(copy, { ...call, ...interaction, latency_ms })).catch(
            warn,
          ))
        return {
          action: 'fact',
          subject,
          detail: { ...call, ...(protocol && { protocol }), interaction_id, ...timing, ...seen, ...judgment },
        }
      })
      if (isQueued && reply) interactions.set(reply, interaction)
    }
  }

  async function reporting(...[input, init, call]: Parameters<ReportingFetch>): Promise<Response> {
    const end = guarded(() => begin(input, init, call))
    try {
      const reply = await send(input, init)
      guarded(() => end?.({ reply }))
      return reply
    } catch (error) {
      guarded(() => end?.({ error }))
      throw error
    }
  }

  return Object.assign(reporting, {
    interactionOf: (reply: Response) => interactions.get(reply),
    flush: () => outbox.flush(),
  })
}
