import { createHmac } from 'node:crypto'
import canonicalize from 'canonicalize'
import { onTestFinished, vi } from 'vitest'
import { createHandler, type InngestHandler } from '@/inngest/handler'
import type { RunContext } from '@/lib/runs/context'
import { serve } from './database-world'

const SECRET = 'ab'.repeat(32)
export const SIGNING_KEY = `signkey-test-${SECRET}`

export interface InngestEvent {
  name: string
  id?: string
  data: Record<string, unknown>
}

/** Stands in for Inngest on loopback: takes the manifest and events, and calls functions step by step over HTTP. */
export class InngestStub {
  readonly manifests: unknown[] = []
  /** Each send, with its size in bytes. */
  readonly sends: { events: InngestEvent[]; bytes: number }[] = []
  handler!: InngestHandler
  onEvent: (event: InngestEvent) => void = () => {}
  #runs = 0

  static async create(context: RunContext): Promise<InngestStub> {
    const stub = new InngestStub()
    const origin = await stub.listen()
    // Whatever this machine has set must not lead the SDK anywhere else.
    for (const name of Object.keys(process.env)) if (name.startsWith('INNGEST_')) vi.stubEnv(name, undefined)
    vi.stubEnv('INNGEST_BASE_URL', origin)
    vi.stubEnv('INNGEST_SIGNING_KEY', SIGNING_KEY)
    vi.stubEnv('INNGEST_EVENT_KEY', 'events')
    // The SDK logs each refusal, which the tests see for themselves.
    const log = vi.spyOn(console, 'error').mockImplementation(() => {})
    onTestFinished(() => {
      log.mockRestore()
      vi.unstubAllEnvs()
    })
    return Object.assign(stub, { handler: createHandler(context) })
  }

  /** Gives the origin at which it takes manifests and events. */
  async listen(): Promise<string> {
    const port = await serve(({ url, body }) => {
      if (url.pathname === '/fn/register') {
        this.manifests.push(JSON.parse(body))
        return { json: { status: 200, modified: true } }
      }
      const events: InngestEvent[] = JSON.parse(body)
      this.sends.push({ events, bytes: Buffer.byteLength(body) })
      for (const event of events) this.onEvent(event)
      return { json: { status: 200, ids: events.map(({ id }) => id) } }
    })
    return `http://127.0.0.1:${port}`
  }

  /** Those of one name, each id once, as Inngest would deliver them. */
  eventsNamed(name: string): InngestEvent[] {
    const sent = this.sends.flatMap(({ events }) => events).filter((event) => event.name === name)
    return [...new Map(sent.map((event) => [event.id, event])).values()]
  }

  /** One request to a function. With a secret of null, it is not signed. */
  call(id: string, payload: object, secret: string | null = SECRET): Promise<Response> {
    const body = canonicalize(payload)
    const time = String(Math.round(Date.now() / 1000))
    const headers = new Headers({ host: 'assay.test', 'content-type': 'application/json' })
    if (secret)
      headers.set(
        'x-inngest-signature',
        `t=${time}&s=${createHmac('sha256', secret)
          .update(body + time)
          .digest('hex')}`,
      )
    const url = `http://assay.test/api/inngest?fnId=assay-${id}&stepId=step`
    return this.handler.POST(new Request(url, { method: 'POST', headers, body }) as never, undefined)
  }

  /** Runs a function to its end, with no retries. A failed step throws, saying whether Inngest would retry it. */
  async run(id: string, event: InngestEvent): Promise<{ result: unknown; steps: number }> {
    const runId = String(++this.#runs).padStart(26, '0')
    const steps: Record<string, unknown> = {}
    for (;;) {
      const stack = { stack: Object.keys(steps), current: Object.keys(steps).length }
      const response = await this.call(id, {
        version: 2,
        event,
        events: [event],
        steps,
        ctx: { run_id: runId, stack },
      })
      const answer = await response.json()
      if (!response.ok) throw new Error(`HTTP ${response.status}: ${answer.message}`)
      const [step] = response.status === 206 ? answer : [{ op: 'RunComplete', data: answer }]
      if (step.op === 'RunComplete') return { result: step.data, steps: stack.current }
      if (step.error)
        throw Object.assign(new Error(step.error.message), { willRetry: step.op === 'StepError' })
      steps[step.id] = { type: 'data', data: step.data ?? null }
    }
  }
}
