import bs58 from 'bs58'
import { sum } from '@/lib/core/collections'
import { BASE, SOLANA, USDC } from '@/lib/core/networks'
import type { Protocol } from '@/lib/core/verdicts'
import type { Listing } from '@/lib/protocols/listing'
import type { Capability, Observation } from '@/lib/protocols/observation'
import { compareTerms } from '@/lib/protocols/x402/drift'
import { bareTerms } from '@/lib/protocols/x402/listed-input'
import type { PaymentOption } from '@/lib/protocols/x402/options'
import type { CategoryId } from '@/lib/scoring/categories/taxonomy'
import { seededBytes } from '@/sandbox/seeded'
import type { Size } from '../figure'
import { Dice } from './dice'
import { actionOf, coinedWord, sentenceOf, someSubject, termOf } from './words'

/** Of every 20 services, 7 sell routes, 10 serve MCP and 3 are agents. */
const MIX: Protocol[] = [...Array(7).fill('x402'), ...Array(10).fill('mcp'), ...Array(3).fill('a2a')]
const PRICES = [1000, 1000, 2000, 5000, 10_000, 10_000, 20_000, 50_000, 100_000, 1_000_000]
/** The nth largest seller has 1/n to this power of the largest's routes, which at full size is about 9,000. */
const SKEW = 0.7

export interface InventedEndpoint {
  listing: Listing
  protocol: Protocol
  href: string
  /** What it shows when it confirms, before and after any change. */
  shows: [Observation, Observation]
}

interface Service {
  number: number
  origin: string
  name: string
  subject: CategoryId
  dice: Dice
}

function listingOf(
  url: string,
  endpoint: Pick<Listing['endpoints'][number], 'protocol' | 'verified' | 'terms'>,
  words: Pick<Listing, 'name' | 'title' | 'description'>,
): Listing {
  const endpoints = [{ ...endpoint, url: new URL(url), asListed: url }]
  return { key: url, ...words, endpoints, skipReason: null, warnings: [] }
}

function capabilitiesOf({ dice, subject }: Service, count: number): Capability[] {
  return Array.from({ length: count }, () => ({
    name: actionOf(dice, subject).join('_'),
    description: sentenceOf(dice, subject),
  }))
}

/** One seller in 50 names its neighbour's wallet, and one in 8 takes Solana too. */
function optionsOf({ number }: Service, amount: number): PaymentOption[] {
  const wallet = seededBytes('wallet', number % 50 === 1 ? number - 1 : number)
  const terms = { scheme: 'exact', amount: String(amount) }
  const onBase = { ...terms, network: BASE, asset: USDC[BASE], payTo: `0x${wallet.toString('hex', 0, 20)}` }
  if (number % 8 !== 0) return [onBase]
  return [onBase, { ...terms, network: SOLANA, asset: USDC[SOLANA], payTo: bs58.encode(wallet) }]
}

function paidRoute(service: Service, index: number): InventedEndpoint {
  const { dice, subject, origin } = service
  const path = `/api/v1/${actionOf(dice, subject).join('-')}/${coinedWord(index)}`
  const [href, description, price] = [origin + path, sentenceOf(dice, subject), dice.pick(PRICES)]
  const listed = optionsOf(service, price)
  const quoting = (options: PaymentOption[]): Observation => ({
    ...{ protocol: 'x402', x402Version: 2, method: 'GET', probedPath: path, description, options },
    ...compareTerms(options, [listed]),
  })
  const terms = { ...bareTerms('GET'), options: listed }
  return {
    protocol: 'x402',
    href,
    listing: listingOf(
      href,
      { protocol: 'x402', verified: true, terms },
      { name: '', title: '', description },
    ),
    shows: [quoting(listed), quoting(optionsOf(service, 2 * price))],
  }
}

function mcpServer(service: Service): InventedEndpoint {
  const { dice, subject, origin, name } = service
  const [href, tools] = [`${origin}/mcp`, capabilitiesOf(service, 3 + dice.favouring(30))]
  const serving = (tools: Capability[]): Observation => ({
    ...{ protocol: 'mcp', protocolVersion: '2025-11-25', transport: 'streamable-http', serverName: name },
    ...{ toolCount: tools.length, toolListComplete: true, toolsGated: false, tools },
  })
  const words = { name: `test.${name}/mcp`, title: `${name} ${termOf(dice, subject)}` }
  return {
    protocol: 'mcp',
    href,
    listing: listingOf(
      href,
      { protocol: 'mcp', verified: dice.fraction() < 0.6, terms: null },
      { ...words, description: sentenceOf(dice, subject) },
    ),
    shows: [serving(tools.slice(1)), serving(tools)],
  }
}

function agent(service: Service): InventedEndpoint {
  const { dice, subject, origin, name } = service
  const [href, description] = [`${origin}/.well-known/agent-card.json`, sentenceOf(dice, subject)]
  const skills = capabilitiesOf(service, 2 + dice.favouring(8))
  const serving = (skills: Capability[]): Observation => ({
    ...{
      protocol: 'a2a',
      protocolVersion: '1.0',
      cardUrl: href,
      name,
      description,
      endpoint: `${origin}/a2a`,
    },
    ...{ binding: 'JSONRPC', skillCount: skills.length, skills, signature: 'none', signedByDomain: false },
    ...{ declaresAp2: false, declaresX402: false },
  })
  return {
    protocol: 'a2a',
    href,
    listing: listingOf(
      href,
      { protocol: 'a2a', verified: false, terms: null },
      { name, title: name, description },
    ),
    shows: [serving(skills.slice(1)), serving(skills)],
  }
}

/** How many routes each seller has, largest first. */
function routeCounts(sellers: number, routes: number): number[] {
  const weights = Array.from({ length: sellers }, (_, index) => (index + 1) ** -SKEW)
  const perWeight = (routes - sellers) / sum(weights)
  const counts = weights.map((weight) => 1 + Math.floor(weight * perWeight))
  const left = routes - sum(counts)
  return counts.map((count, index) => count + Number(index < left))
}

/** Every endpoint of an index of this size, the same each time. */
export function* inventEndpoints(size: Size): Generator<InventedEndpoint> {
  const protocols = Array.from({ length: size.services }, (_, number) => MIX[number % MIX.length])
  const sellers = protocols.filter((protocol) => protocol === 'x402').length
  const routes = routeCounts(sellers, size.endpoints - (size.services - sellers)).values()
  for (const [number, protocol] of protocols.entries()) {
    const [dice, name] = [new Dice('service', number), coinedWord(number)]
    const subject = someSubject(dice)
    const origin = `http://${termOf(dice, subject).replaceAll(' ', '-')}.${name}.test`
    const service = { number, origin, name, subject, dice }
    if (protocol !== 'x402') yield protocol === 'mcp' ? mcpServer(service) : agent(service)
    else for (let index = routes.next().value ?? 0; index > 0; index--) yield paidRoute(service, index)
  }
}
