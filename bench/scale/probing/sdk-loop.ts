// The baseline: the official clients in a loop, which paces, guards and stores nothing. It sends its `LoopCosts`.
import pLimit from 'p-limit'
import robotsParser from 'robots-parser'
import { Agent, buildConnector, setGlobalDispatcher } from 'undici'
import { parseJson } from '@/lib/core/json'
import { takeJob } from '../jobs'
import { cpuMs } from '../usage'
import { factOf } from './documents'
import { type Endpoint, type Host, KINDS, populationOf, reasonFor, sampleOf, typicalOf } from './population'
import { SDK_PROBES } from './sdk-probes'

export interface LoopJob {
  divisor: number
  port: number
  timeoutMs: number
}

export interface LoopCost {
  probes: number
  cpuMs: number
  /** Probes that did not learn what the farm serves. */
  wrong: number
}

export interface LoopCosts {
  plain: LoopCost
  /** A process that is kept busy spends less on each answer than one that has to wake for it. */
  flatOut: LoopCost
}

/** Gives whether it learnt what the farm serves. */
type Learn = (endpoint: Endpoint) => Promise<boolean>

const SAMPLE_ENDPOINTS = 6000
const AT_ONCE = 200

const { divisor, port, timeoutMs } = takeJob<LoopJob>()
const connect = buildConnector({})
setGlobalDispatcher(
  new Agent({ connect: (to, done) => connect({ ...to, hostname: '127.0.0.1', port: String(port) }, done) }),
)

async function read(url: string): Promise<string> {
  const response = await fetch(url, { signal: AbortSignal.timeout(timeoutMs) })
  const text = await response.text()
  return response.ok ? text : ''
}

/** Reads a host's robots.txt and what it advertises. */
async function greet(host: string): Promise<ReturnType<typeof robotsParser>> {
  const file = `http://${host}/robots.txt`
  const robots = robotsParser(file, await read(file))
  const wellKnown = (name: string): Promise<string> =>
    read(`http://${host}/.well-known/${name}`).catch(() => '')
  parseJson((await wellKnown('agent-card.json')) || (await wellKnown('agent.json')) || '{}')
  parseJson((await wellKnown('x402')) || '{}')
  return robots
}

async function costOf(loop: (learn: Learn) => Promise<boolean[]>): Promise<LoopCost> {
  const greetings = new Map<string, ReturnType<typeof greet>>()
  const findFact = async (endpoint: Endpoint): Promise<string | null> => {
    const greeting = greetings.get(endpoint.host) ?? greet(endpoint.host)
    greetings.set(endpoint.host, greeting)
    if (!(await greeting).isAllowed(endpoint.href, 'loop')) return null
    return String(await SDK_PROBES[KINDS[endpoint.kind].protocol](endpoint, timeoutMs))
  }
  const before = cpuMs()
  const areRight = await loop(
    async (endpoint) =>
      (await findFact(endpoint).catch(() => null)) ===
      (reasonFor(endpoint) === 'ok' ? factOf(endpoint) : null),
  )
  return { probes: areRight.length, cpuMs: cpuMs() - before, wrong: areRight.filter((is) => !is).length }
}

function oneAtATime(hosts: Host[]): Promise<LoopCost> {
  return costOf(async (learn) => {
    const probes: Promise<boolean>[] = []
    for (const endpoint of hosts.flatMap(({ endpoints }) => endpoints)) {
      probes.push(learn(endpoint))
      // Waiting out each time-out would add minutes, and no work.
      if (!endpoint.hangs) await probes.at(-1)
    }
    return Promise.all(probes)
  })
}

function manyAtOnce(hosts: Host[]): Promise<LoopCost> {
  // In the hosts' order, a large one would get a connection for each of its endpoints.
  const spread = hosts
    .flatMap(({ endpoints }) =>
      endpoints.map((endpoint) => ({ endpoint, turn: endpoint.index / endpoints.length })),
    )
    .sort((one, other) => one.turn - other.turn)
  return costOf((learn) => pLimit(AT_ONCE).map(spread, ({ endpoint }) => learn(endpoint)))
}

const population = populationOf(divisor)
// Only to warm up.
await manyAtOnce(sampleOf(population, SAMPLE_ENDPOINTS, 1))
const flatOut = await manyAtOnce(sampleOf(population, SAMPLE_ENDPOINTS, 0))
const costs: LoopCosts = { flatOut, plain: await oneAtATime(typicalOf(population)) }
process.send?.(costs)
