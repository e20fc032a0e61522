import { isObject, type JsonObject, parseJson } from '@/lib/core/json'
import { Halt, REASONS } from '@/lib/core/verdicts'
import { type AgentCard, CARD_PATHS, MAX_CARD_BYTES, readCard } from '@/lib/protocols/a2a/card'
import { hostOf, serviceIdOf } from '@/lib/protocols/service-id'
import { haltFor } from '../refusals'
import type { Exchange, Visit } from '../visit'

export interface FoundCard {
  card: AgentCard
  document: JsonObject
  askedAt: URL
  servedAt: URL
}

function placesFor(target: URL): URL[] {
  if (target.pathname.endsWith('.json')) {
    // A publisher who moves from one well-known path to the other has not gone away.
    const others = CARD_PATHS.includes(target.pathname)
      ? CARD_PATHS.filter((path) => path !== target.pathname)
      : []
    return [target, ...others.map((path) => new URL(path, target))]
  }
  const base = target.pathname.replace(/\/+$/, '')
  // A shared host's own card does not describe its tenants.
  const atOrigin = serviceIdOf(target) === hostOf(target) ? CARD_PATHS : []
  const nested = base === '' ? [] : CARD_PATHS.map((path) => base + path)
  return [
    ...[...atOrigin, ...nested].map((path) => new URL(target.origin + path)),
    ...(base === '' ? [] : [target]),
  ]
}

async function readAt(visit: Visit, url: URL): Promise<FoundCard> {
  const reply = await visit.send({ url, headers: { accept: 'application/json' } })
  if (!reply.ok || /^text\/html/i.test(reply.header('content-type') ?? '')) {
    await reply.skim()
    const halt = haltFor(reply.status)
    throw REASONS[halt.reason].verdict === 'invalid' ? new Halt('no_card', halt.detail) : halt
  }
  const document = parseJson(await reply.text(MAX_CARD_BYTES))
  const card = readCard(document)
  if (typeof card === 'string') throw new Halt(card)
  return { card, document: isObject(document) ? document : {}, askedAt: url, servedAt: reply.url }
}

/** The first card in the places where one may be. Failing that, the most telling reason why not. */
export async function findCard(visit: Visit, target: URL): Promise<FoundCard> {
  const misses: { halt: Halt; exchange: Exchange | null }[] = []
  for (const url of placesFor(target)) {
    try {
      return await readAt(visit, url)
    } catch (error) {
      if (!(error instanceof Halt)) throw error
      misses.push({ halt: error, exchange: visit.latest })
      const hostIsSilent = REASONS[error.reason].verdict === 'down' && error.reason !== 'server_error'
      if (hostIsSilent || REASONS[error.reason].verdict === 'untested') break
    }
  }
  const miss = misses.find(({ halt }) => halt.reason !== 'no_card') ?? misses[0]
  visit.decisive = miss?.exchange ?? null
  throw miss?.halt ?? new Halt('no_card')
}
