// What visitors ask. Each is drawn from the whole index, so that few are asked twice.
import { servicePath, withQuery } from '@/lib/core/paths'
import { PAGE_SIZE, SORT_IDS } from '@/lib/core/table'
import { PROTOCOLS } from '@/lib/core/verdicts'
import { TIERS } from '@/lib/scoring/rules'
import type { Dice } from '../index/dice'
import type { Sample } from './sample'

export interface Ask {
  path: string
  /** With one, it is a POST. */
  body?: string
}

export type Draw = (dice: Dice, sample: Sample) => Ask

type Query = Record<string, string | number | undefined>

function sometimes<Value>(dice: Dice, chance: number, value: Value): Value | undefined {
  return dice.fraction() < chance ? value : undefined
}

/** Some neighbouring words of a service's description. */
function wordsOf(dice: Dice, { services }: Sample, most: number): string {
  const { description, id } = dice.pick(services)
  const words = (description || id).toLowerCase().match(/[a-z]{3,}/g) ?? [id]
  const count = dice.between(1, most)
  const start = dice.between(0, Math.max(0, words.length - count))
  return words.slice(start, start + count).join(' ')
}

function withSlip(dice: Dice, text: string): string {
  const at = dice.between(1, text.length - 1)
  return text.slice(0, at) + text.slice(at + 1)
}

function filtersOf(dice: Dice, { services }: Sample): Query {
  return {
    tier: sometimes(dice, 0.25, dice.pick(TIERS)),
    protocol: sometimes(dice, 0.3, dice.pick(PROTOCOLS)),
    category: sometimes(dice, 0.3, dice.pick(services).category ?? 'unclassified'),
    sort: sometimes(dice, 0.6, dice.pick(SORT_IDS)),
    order: sometimes(dice, 0.2, dice.pick(['asc', 'desc'])),
  }
}

/** Any page of the whole table, the early ones more often. A filtered table is short, so only its first three. */
function pageOf(dice: Dice, { services }: Sample, { tier, protocol, category, q }: Query): number {
  return 1 + dice.favouring((tier ?? protocol ?? category ?? q) ? 3 : Math.ceil(services.length / PAGE_SIZE))
}

/** Of ten, seven are tasks of up to five words, one has a slip, and two are a host, a URL or a wallet. */
function searchOf(dice: Dice, sample: Sample): Query {
  const chance = dice.fraction()
  const { href, quote } = dice.pick(sample.endpoints)
  if (chance < 0.2) return { q: dice.pick([dice.pick(sample.services).id, href, quote?.payTo ?? href]) }
  const task = wordsOf(dice, sample, 5)
  return {
    q: chance < 0.3 ? withSlip(dice, task) : task,
    protocol: sometimes(dice, 0.2, dice.pick(PROTOCOLS)),
  }
}

export const API = {
  table(dice, sample) {
    const filters = { ...filtersOf(dice, sample), q: sometimes(dice, 0.1, wordsOf(dice, sample, 2)) }
    const offset = (pageOf(dice, sample, filters) - 1) * PAGE_SIZE
    const cursor = offset === 0 ? undefined : Buffer.from(`offset:${offset}`).toString('base64url')
    return { path: withQuery('/api/v1/services', { ...filters, cursor }) }
  },
  search: (dice, sample) => ({ path: withQuery('/api/v1/search', searchOf(dice, sample)) }),
  service: (dice, { services }) => ({ path: `/api/v1${servicePath(dice.pick(services).id)}` }),
  check(dice, { endpoints }) {
    const { href, quote } = dice.pick(endpoints)
    const policy = sometimes(dice, 0.3, { minTier: 'live', maxPrice: '0.05' })
    return {
      path: '/api/v1/check',
      body: JSON.stringify({ url: href, quote: sometimes(dice, 0.8, quote), policy }),
    }
  },
} satisfies Record<string, Draw>

export const PAGES = {
  table(dice, sample) {
    const filters = filtersOf(dice, sample)
    return { path: withQuery('/', { ...filters, page: pageOf(dice, sample, filters) }) }
  },
  search: (dice, sample) => ({ path: withQuery('/', searchOf(dice, sample)) }),
  service: (dice, { services }) => ({ path: servicePath(dice.pick(services).id) }),
} satisfies Record<string, Draw>
