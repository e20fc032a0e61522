import { setTimeout as sleep } from 'node:timers/promises'

/** The web processes, behind what a load balancer does: each in turn, and another if one cannot be reached. */
export class Sites {
  readonly urls: string[] = []
  #sent = 0

  /** Each request comes from an address of its own. The body is read, so that one cut short is a failure here. */
  async fetch(path: string, { headers, ...init }: RequestInit = {}) {
    const turn = this.#sent++
    const from = { 'x-forwarded-for': `10.${turn >> 16}.${(turn >> 8) & 255}.${turn & 255}` }
    const ask = async (index: number) => {
      const response = await fetch(this.urls[index % this.urls.length] + path, {
        ...init,
        headers: { ...from, ...headers },
      })
      return { status: response.status, headers: response.headers, text: await response.text() }
    }
    return ask(turn).catch(() => ask(turn + 1))
  }

  /** As a patient client posts: again, for as long as it is told that the fault is passing. */
  async post(path: string, body?: unknown, headers = {}) {
    for (const deadline = Date.now() + 240_000; ; await sleep(500)) {
      const { text, ...answer } = await this.fetch(path, {
        method: 'POST',
        headers: { 'content-type': 'application/json', ...headers },
        body: typeof body === 'string' ? body : JSON.stringify(body),
      })
      if (answer.status !== 503 || Date.now() > deadline) return { ...JSON.parse(text), ...answer }
    }
  }
}
