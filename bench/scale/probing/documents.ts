// What the farm's services say of themselves. No two endpoints say the same, so nothing is stored once for many.
import type { JsonObject } from '@/lib/core/json'
import { BASE, SOLANA, USDC } from '@/lib/core/networks'
import { seededBytes } from '@/sandbox/seeded'
import { type Endpoint, type Host, KINDS } from './population'

const TOOLS_PER_SERVER = 8
const SKILLS_PER_AGENT = 4
const PRICE = '10000'

export const ROBOTS_TXT =
  'User-agent: *\nDisallow: /admin/\nDisallow: /*.php$\nAllow: /\n\nSitemap: /sitemap.xml\n'

const INPUT_SCHEMA = {
  type: 'object',
  properties: {
    place: { type: 'string', description: 'A town, a postcode or a pair of coordinates' },
    days: { type: 'integer', minimum: 1, maximum: 14, description: 'How far ahead to look' },
    units: { type: 'string', enum: ['metric', 'imperial'] },
  },
  required: ['place'],
}

/** The one thing that shows an endpoint to have been read: how many tools or skills it has, or its price. */
export function factOf({ kind }: Endpoint): string {
  return String({ mcp: TOOLS_PER_SERVER, a2a: SKILLS_PER_AGENT, x402: PRICE }[KINDS[kind].protocol])
}

function describe({ host, index }: Endpoint, part = 0): string {
  return `Hourly forecasts of wind, rain and tide for any coast, from station ${index}.${part} of ${host}. Gives JSON.`
}

/** A 402's terms, which are also what the Bazaar lists. */
export function termsOf(endpoint: Endpoint): JsonObject {
  const { kind, href, host, index, method } = endpoint
  const description = describe(endpoint)
  const offer = {
    scheme: 'exact',
    asset: USDC[BASE],
    payTo: `0x${seededBytes(host).toString('hex', 0, 20)}`,
    maxTimeoutSeconds: 300,
    extra: { name: 'USD Coin', version: '2' },
  }
  const input = { type: 'http', method, queryParams: { place: 'Dover' } }
  const resource = { description, mimeType: 'application/json' }
  if (kind === 'x402-v1') {
    const option = { ...offer, ...resource, network: 'base', maxAmountRequired: PRICE, resource: href }
    return {
      x402Version: 1,
      error: 'X-PAYMENT header is required',
      accepts: [{ ...option, outputSchema: { input } }],
    }
  }
  const onBase = { ...offer, network: BASE, amount: PRICE }
  const onSolana = { ...onBase, network: SOLANA, asset: USDC[SOLANA], payTo: USDC[SOLANA], extra: {} }
  return {
    x402Version: 2,
    error: 'Payment required',
    resource: { url: href, ...resource },
    accepts: index % 4 === 3 ? [onBase, onSolana] : [onBase],
    extensions: { bazaar: { info: { input }, schema: INPUT_SCHEMA } },
  }
}

export function manifestOf({ endpoints }: Host): JsonObject {
  const paid = endpoints.filter(({ kind }) => KINDS[kind].protocol === 'x402')
  return { version: 1, resources: paid.map(({ href }) => href) }
}

export function toolsOf(endpoint: Endpoint): JsonObject[] {
  return Array.from({ length: TOOLS_PER_SERVER }, (_, tool) => ({
    name: `get_forecast_${tool}`,
    description: describe(endpoint, tool),
    inputSchema: INPUT_SCHEMA,
  }))
}

export function cardOf(endpoint: Endpoint): JsonObject {
  const url = `http://${endpoint.host}/${endpoint.index}/a2a`
  return {
    name: `Forecaster ${endpoint.index}`,
    description: describe(endpoint),
    version: '1.2.0',
    ...(endpoint.kind === 'a2a-1.0'
      ? { supportedInterfaces: [{ url, protocolBinding: 'JSONRPC', protocolVersion: '1.0' }] }
      : { url, preferredTransport: 'JSONRPC', protocolVersion: '0.3.0' }),
    capabilities: { streaming: false },
    defaultInputModes: ['text/plain'],
    defaultOutputModes: ['application/json'],
    skills: Array.from({ length: SKILLS_PER_AGENT }, (_, skill) => ({
      id: `forecast-${skill}`,
      name: `Forecast ${skill}`,
      description: describe(endpoint, skill),
      tags: ['weather', 'tides'],
    })),
  }
}
