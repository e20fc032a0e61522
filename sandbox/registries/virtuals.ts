import { Router } from 'express'
import type { Clock } from '../clock'
import { seededBytes, seededInteger } from '../seeded'
import { integerParam } from './query'

const DEFAULT_PAGE_SIZE = 25
const MAX_PAGE_SIZE = 100

interface Agent {
  name: string
  description: string
  job: string
  resources?: string[]
  isHidden?: true
}

const AGENTS: Agent[] = [
  {
    name: 'Tickerloom',
    description: 'Stock quotes and company figures, by the job or over MCP',
    job: 'stock_report',
    resources: ['http://api.tickerloom.test/mcp', 'http://api.tickerloom.test/markets'],
  },
  {
    name: 'Crossrate',
    description: 'Converts between currencies at the rate of the day',
    job: 'convert_currency',
    resources: ['http://crossrate.test/mcp'],
  },
  { name: 'Memequill', description: 'Draws a meme from a line of text', job: 'make_meme' },
  {
    name: 'Swapwright',
    description: 'Swaps tokens for other agents, and reports their open orders',
    job: 'swap',
    resources: ['http://swapwright.test/orders/{{clientAddress}}'],
  },
  { name: 'Test buyer 2', description: '', job: 'echo', isHidden: true },
]

function addressOf(name: string, role: string): string {
  return `0x${seededBytes('virtuals', name, role).toString('hex', 0, 20)}`
}

function row({ name, description, job, resources = [], isHidden }: Agent, id: number, clock: Clock): object {
  const jobs = seededInteger(0, 900, 'virtuals', name) * (clock.night + 1)
  return {
    id,
    documentId: seededBytes('virtuals', name).toString('hex', 0, 12),
    name,
    description,
    walletAddress: addressOf(name, 'wallet'),
    ownerAddress: addressOf(name, 'owner'),
    tokenAddress: null,
    isHidden: isHidden ?? false,
    jobs: [{ name: job, price: 0.1, priceV2: { type: 'fixed', value: 0.1 }, slaMinutes: 5 }],
    resources: resources.map((url, index) => ({
      id: index + 1,
      name: `resource_${index + 1}`,
      description,
      url,
    })),
    metrics: {
      successfulJobCount: jobs,
      successRate: 100,
      uniqueBuyerCount: Math.min(jobs, 3),
      isOnline: true,
    },
  }
}

/** The open agent list of Virtuals' Agent Commerce Protocol, oldest first. */
export function virtualsRegistry(clock: Clock): Router {
  return Router().get('/api/agents', (request, response) => {
    const page = integerParam(request, 'pagination[page]', 1, 1)
    const pageSize = Math.min(
      integerParam(request, 'pagination[pageSize]', DEFAULT_PAGE_SIZE, 1),
      MAX_PAGE_SIZE,
    )
    const rows = AGENTS.map((agent, index) => row(agent, index + 1, clock))
    response.json({
      data: rows.slice((page - 1) * pageSize, page * pageSize),
      meta: {
        pagination: { page, pageSize, pageCount: Math.ceil(rows.length / pageSize), total: rows.length },
      },
    })
  })
}
