import express, { Router } from 'express'
import { z } from 'zod'
import { SERVICES } from '../catalogue'
import type { Clock } from '../clock'
import { seededBytes } from '../seeded'
import { paidRoutesOf } from '../x402/paid-routes'

const KEY = 'sandbox'
const MANIFEST_URL = new URL('http://registry.masumi.test/manifests/vatvole.json')
const POLICY_ID = seededBytes('masumi', 'policy').toString('hex', 0, 28)

const status = z.enum(['Online', 'Offline', 'Deregistered', 'Invalid'])
const query = z.object({
  network: z.enum(['Mainnet', 'Preprod']),
  limit: z.number().int().min(1).max(50).default(10),
  cursorId: z.string().min(1).max(50).optional(),
  filter: z.object({ status: z.array(status).max(5).optional() }).optional(),
})

interface Agent {
  name: string
  description: string
  status?: z.infer<typeof status>
  deregisteredOn?: number
  /** The fields that say where it is. */
  at: { type: 'Standard' | 'X402' | 'A2A' } & Record<string, unknown>
}

const AGENTS: Agent[] = [
  {
    name: 'Tidewatch',
    description: 'Tide tables and sea conditions, as an A2A agent',
    at: { type: 'A2A', A2A: { agentCardUrl: 'http://api.tidewatch.test/', protocolVersions: ['1.0'] } },
  },
  {
    name: 'Vatvole',
    description: 'Tax rates, paid for by the call',
    at: { type: 'X402', x402ResourcesUrl: MANIFEST_URL.href },
  },
  {
    name: 'Brandbadger',
    description: "Writes a report on a brand's competitors",
    at: { type: 'Standard', apiBaseUrl: 'http://brandbadger.test' },
  },
  {
    name: 'Pitchplover',
    description: 'Reviews a pitch deck',
    status: 'Offline',
    deregisteredOn: 20,
    at: { type: 'Standard', apiBaseUrl: 'http://pitchplover.test/api' },
  },
  {
    name: 'My first crew',
    description: 'Summarises a topic',
    status: 'Invalid',
    at: { type: 'Standard', apiBaseUrl: 'http://localhost:8000' },
  },
]

function row(
  agent: Agent,
  position: number,
  clock: Clock,
): { id: string; status: string } & Record<string, unknown> {
  const { name, description, deregisteredOn = Infinity, at } = agent
  const checks = 24 * (clock.night + 1)
  return {
    id: `c${String(position).padStart(24, '0')}`,
    agentIdentifier: POLICY_ID + seededBytes('masumi', name).toString('hex'),
    name,
    description,
    status: clock.night >= deregisteredOn ? 'Deregistered' : (agent.status ?? 'Online'),
    uptimeCount: agent.status ? 0 : checks,
    uptimeCheckCount: checks,
    apiBaseUrl: null,
    openApiSpecUrl: null,
    x402ResourcesUrl: null,
    A2A: null,
    ...at,
    supersededByAgentIdentifier: null,
    tags: [],
    Capability: null,
    AgentPricing: { pricingType: 'Fixed', FixedPricing: { Amounts: [{ amount: '5000000', unit: '' }] } },
    SupportedPaymentSources: [],
  }
}

function manifest(): object {
  const routes = SERVICES.filter(({ host }) => host === 'vatvole.test').flatMap(paidRoutesOf)
  return {
    x402Version: 2,
    resources: routes.map(({ url, description }) => ({ resource: url, type: 'http', description })),
  }
}

/** Masumi's registry service: newest first, only what is online unless asked, and with an inclusive cursor. */
export function masumiRegistry(clock: Clock): Router {
  const router = Router().get(MANIFEST_URL.pathname, (_, response) => void response.json(manifest()))
  return router.post('/api/v1/registry-entry', express.json(), (request, response) => {
    const refuse = (code: number, message: string): void =>
      void response.status(code).json({ status: 'error', error: { message } })
    if (request.get('token') !== KEY) return refuse(401, 'Invalid token')
    const { data, error } = query.safeParse(request.body)
    if (!data) return refuse(400, z.prettifyError(error))

    const statuses: string[] = data.filter?.status?.length ? data.filter.status : ['Online']
    const entries = (data.network === 'Mainnet' ? AGENTS : [])
      .map((agent, index) => row(agent, index + 1, clock))
      .filter((entry) => statuses.includes(entry.status) && entry.id <= (data.cursorId ?? entry.id))
      .reverse()
    response.json({ status: 'success', data: { entries: entries.slice(0, data.limit) } })
  })
}
