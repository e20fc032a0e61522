import { FILE_MEMBER, FILE_PATH } from '@/lib/accounts/claims/places'
import {
  type Asked,
  BAZAAR,
  bazaarItem,
  bazaarSite,
  quoting,
  REGISTRY,
  type Site,
  serve,
  World,
} from '../database-world'
import { Chain, TERMS } from './chain'
import { Wire } from './wire'

/** Each round of writes disputes the next one, and a shop may withdraw only two disputes. */
export const SHOPS = Array.from({ length: 20 }, (_, index) => `shop-${index}.test`)
const TOOLS = 'tools.test'
/** It is really down, so that a run which blamed nobody at all would be noticed. */
export const DEAD = 'dead.test'
/** Short pages, so that a sweep has a middle. */
const ITEMS_PER_PAGE = 15

const QUOTE = quoting(TERMS)

/** A small world in which every service but one works, behind a wire that can be cut. */
export class Internet extends World {
  chain: Chain
  wire: Wire
  /** By host: the token of its owner's claim. */
  readonly tokens: Record<string, string> = {}
  /** The bodies of the webhooks that have arrived. */
  readonly inbox: string[] = []
  toolsVersion = 1
  /** Sees each request first. It may delay it, or answer in the host's place. */
  intercept: Site = () => undefined

  static async start(): Promise<Internet> {
    const self = new Internet()
    self.chain = await Chain.start()
    const port = await serve(async (asked) => {
      const site = self.sites[asked.url.host]
      return (await self.intercept(asked)) ?? (site ? site(asked) : 'drop')
    })
    self.wire = await Wire.to(port)
    self.#populate()
    return self
  }

  /** Lists a host's paid routes, and brings it to life. */
  openShop(host: string, routes = 1): void {
    for (let route = 0; route < routes; route++)
      this.items.push(bazaarItem(`http://${host}/paid/${route}`, { accepts: [TERMS] }))
    this.sites[host] = ({ url: { pathname } }) => {
      if (pathname === FILE_PATH) return { json: { [FILE_MEMBER]: this.tokens[host] } }
      return pathname.startsWith('/paid') ? QUOTE : undefined
    }
  }

  /** Leaves such requests unanswered until `release`. `reached` resolves at the first. */
  hold(isHeld: (asked: Asked) => boolean): { reached: Promise<void>; release(): void } {
    let [reach, letGo] = []
    const reached = new Promise((resolve) => (reach = resolve))
    const released = new Promise((resolve) => (letGo = resolve))
    this.intercept = (asked) => {
      if (!isHeld(asked)) return undefined
      reach()
      return released
    }
    return {
      reached,
      release: () => {
        this.intercept = () => undefined
        letGo()
      },
    }
  }

  #populate(): void {
    for (const host of [...SHOPS, DEAD]) this.openShop(host)
    delete this.sites[DEAD]
    const server = {
      name: 'test.tools/tides',
      repository: { url: 'https://github.com/tools/tides', source: 'github' },
      remotes: [{ type: 'streamable-http', url: `http://${TOOLS}/mcp` }],
    }
    const events = [{ eventAction: 'registration', eventDate: '2020-01-01T00:00:00Z' }]
    Object.assign(this.sites, {
      [BAZAAR]: bazaarSite(() => this.items, ITEMS_PER_PAGE),
      [REGISTRY]: () => ({ json: { servers: [{ server }], metadata: {} } }),
      [TOOLS]: (asked) => this.#mcp(asked),
      'base.rpc.test': this.chain.node,
      'facilitator.test': this.chain.facilitator,
      'resolver.dns.test': () => ({ status: 503 }),
      'data.iana.test': () => ({ json: { services: [[['test'], ['http://nic.test/']]] } }),
      'nic.test': ({ url }) => ({ json: { ldhName: url.pathname.split('/').at(-1), events } }),
      'inbox.test': ({ body }) => {
        this.inbox.push(body)
        return { status: 204, text: '' }
      },
    })
  }

  #mcp({ url, body }: Asked) {
    if (url.pathname !== '/mcp') return undefined
    const { id, method } = JSON.parse(body)
    const tool = {
      name: 'tides',
      description: `Reads tide table ${this.toolsVersion}.`,
      inputSchema: { type: 'object' },
    }
    const greeting = { supportedVersions: ['2026-07-28'], capabilities: { tools: {} } }
    return { json: { jsonrpc: '2.0', id, result: method === 'tools/list' ? { tools: [tool] } : greeting } }
  }
}
