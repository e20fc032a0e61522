// A site whose webhooks reach loopback receivers, which check each request with the official library.
import { Webhook } from 'standardwebhooks'
import { afterAll, afterEach, beforeAll, vi } from 'vitest'
import { EVENT_SCHEMAS } from '@/lib/api/webhooks/events'
import { HttpClient } from '@/lib/net/client'
import { Courier } from '@/lib/webhooks/courier'
import { cleanUpLater } from './clean-up'
import { Site } from './database-site'
import { nightOf, type World } from './database-world'
import { type Script, serve } from './loopback'

export const SHOP = 'shop.test'

/** Moves the clock of sender and receiver alike. */
export function wait(ms: number): void {
  vi.setSystemTime(Date.now() + ms)
}

export class WebhookSite {
  site: Site

  /** One site for a file's tests, each of which begins with no webhook. */
  static share(makeWorld: () => Promise<World>): WebhookSite {
    const self = new WebhookSite()
    beforeAll(async () => {
      self.site = await Site.open({}, await makeWorld())
      self.site.bureau.now = () => new Date()
      vi.useFakeTimers({ now: nightOf(2), toFake: ['Date'], shouldAdvanceTime: true })
    })
    afterEach(() => self.site.db.webhook.deleteMany())
    afterAll(() => void vi.useRealTimers())
    return self
  }

  /** A new account's webhook, and the ways to ask about it. */
  async webhook(wish = {}) {
    const as = await this.site.user()
    const body = { url: 'http://inbox.test/mine', subjects: [SHOP], ...wish }
    const { data, detail } = await this.site.call('POST /api/v1/webhooks', { as, body })
    if (!data) throw new Error(detail)
    const call = (method, part = '', body = undefined) =>
      this.site.call(`${method} /api/v1/webhooks/${data.id}${part}`, { as, body })
    return {
      ...{ id: data.id, secret: data.secret, as, call },
      read: async () => (await call('GET')).data,
      test: async () => (await call('POST', '/tests')).data,
      deliveries: async () => (await call('GET', '/deliveries')).data,
    }
  }

  /** A webhook whose receiver the operator has listed. `events` has what verified and fitted its schema. */
  async receiver(script: Script = () => ({ status: 204 }), wish = {}) {
    const events = []
    const { origin, requests } = await serve((request) => {
      const event = new Webhook(webhook.secret).verify(request.body, request.headers)
      events.push(EVENT_SCHEMAS[event.type].parse(event))
      return script(request)
    })
    this.site.bureau.config.webhookOrigins.push(origin)
    const webhook = await this.webhook({ url: `${origin}/hook?from=assay`, ...wish })
    return { ...webhook, origin, requests, events }
  }

  /** What a newly started process would have. */
  worker(config = this.site.bureau.config, resolve = undefined) {
    const [http, stopping] = [new HttpClient(config, resolve), new AbortController()]
    const courier = new Courier({ ...this.site.bureau, config, http }, stopping.signal)
    const stop = async () => {
      stopping.abort()
      await http.close()
      await courier.finish()
    }
    cleanUpLater(stop)
    return { courier, stop }
  }

  /** Sends all that is due, and throws what went wrong on our side. */
  async deliver({ courier } = this.worker()) {
    for (let round = 0; round < 2; round++) {
      await courier.dispatch()
      await courier.finish()
    }
  }
}
