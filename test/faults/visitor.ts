import { setTimeout as sleep } from 'node:timers/promises'
import { SHOPS } from './internet'
import type { Sites } from './sites'

const PAUSE_MS = 600
const PATHS = {
  table: '/api/v1/services',
  service: `/api/v1/services/${SHOPS[0]}`,
  data: '/data.json',
  page: '/',
}

export interface Sighting {
  what: keyof typeof PATHS
  askedAt: number
  status: number
  headers: Headers
  text: string
}

/** Reads the sites all through a fault, and keeps what it saw. */
export class Visitor {
  readonly #looks: Promise<Sighting>[] = []
  #isLeaving = false

  constructor(private readonly sites: Sites) {
    void this.#stay()
  }

  /** Asks for everything at once, for a moment that must not be missed. */
  lookNow(): Promise<Sighting[]> {
    return Promise.all(Object.keys(PATHS).map((what) => this.#look(what)))
  }

  leave(): Promise<Sighting[]> {
    this.#isLeaving = true
    return Promise.all(this.#looks)
  }

  #look(what): Promise<Sighting> {
    const asked = { what, askedAt: Date.now() }
    const look = this.sites.fetch(PATHS[what]).then(
      (answer) => ({ ...asked, ...answer }),
      (error) => ({ ...asked, status: 0, headers: new Headers(), text: String(error.cause ?? error) }),
    )
    this.#looks.push(look)
    return look
  }

  /** The page costs as much as all the rest, and is left to `lookNow`. */
  async #stay(): Promise<void> {
    for (let turn = 0; !this.#isLeaving; turn++) {
      await this.#look(['table', 'service', 'data'][turn % 3])
      await sleep(PAUSE_MS)
    }
  }
}
