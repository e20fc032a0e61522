import express, { Router } from 'express'
import { z } from 'zod'
import { seededBytes } from '../seeded'

const CHAINS = ['gnosis', 'base', 'polygon', 'optimism']
const DEFAULT_PAGE_SIZE = 100

const operation = z.object({
  query: z.string().regex(/\bmeches\b/),
  variables: z.object({ after: z.string().optional() }).optional(),
})

interface Mech {
  chain: string
  serviceId: number
  metadata?: { name: string; description: string; tools: string[]; url?: string }
}

const MECHS: Mech[] = [
  {
    chain: 'base',
    serviceId: 1,
    metadata: {
      name: 'Cloudmarrow mech',
      description: 'Weather forecasts for other agents',
      tools: ['forecast'],
      url: 'http://cloudmarrow.test/mcp',
    },
  },
  {
    chain: 'gnosis',
    serviceId: 9,
    metadata: {
      name: 'Oddsowl',
      description: 'Estimates the odds of a question on a prediction market',
      tools: ['prediction-online', 'prediction-offline'],
      url: 'http://oddsowl.test',
    },
  },
  {
    chain: 'gnosis',
    serviceId: 14,
    metadata: { name: 'Versevetch', description: 'Writes a short poem', tools: ['poem'] },
  },
  { chain: 'polygon', serviceId: 3 },
]

function hexOf({ chain, serviceId }: Mech, part: string, bytes: number): string {
  return seededBytes('olas', chain, serviceId, part).toString('hex', 0, bytes)
}

function row(mech: Mech): { id: string } & Record<string, unknown> {
  const id = String(mech.serviceId)
  return {
    id,
    address: `0x${hexOf(mech, 'address', 20)}`,
    configHash: null,
    service: { id, metadata: mech.metadata ? [{ metadata: `0x${hexOf(mech, 'metadata', 32)}` }] : [] },
  }
}

/** The mechs' metadata, by the CID that Olas makes of a hash. */
export function pinnedMechFiles(): [cid: string, file: string][] {
  return MECHS.flatMap((mech) =>
    mech.metadata ? [[`f01701220${hexOf(mech, 'metadata', 32)}`, JSON.stringify(mech.metadata)]] : [],
  )
}

/** The marketplace's subgraphs. They answer one query: `meches` in the order of their ids, as text, past `$after`. */
export function olasSubgraphs(): Router {
  return Router().post('/api/proxy/marketplace-:chain', express.json(), (request, response, next) => {
    if (!CHAINS.includes(request.params.chain)) return next()
    const { data } = operation.safeParse(request.body)
    if (!data) return void response.json({ errors: [{ message: 'Only `meches` can be queried here' }] })
    const first = Number(/\bfirst: *(\d+)/.exec(data.query)?.[1] ?? DEFAULT_PAGE_SIZE)
    const meches = MECHS.filter(({ chain }) => chain === request.params.chain)
      .map(row)
      .filter(({ id }) => id > (data.variables?.after ?? ''))
      .sort((one, other) => (one.id < other.id ? -1 : 1))
    response.json({ data: { meches: meches.slice(0, first) } })
  })
}
