import { isObject, type JsonObject, parseJson } from '@/lib/core/json'
import { Halt, ignoreHalt, REASONS } from '@/lib/core/verdicts'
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

const NAMES_A_CARD = /\.json$/i
const MAY_NAME_A_CARD = /\/(?:agent[-_]?)?card$/i

function placesFor(target: URL): URL[] {
  if (NAMES_A_CARD.test(target.pathname)) {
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
  const wellKnown = [...atOrigin, ...nested].map((path) => new URL(target.origin + path))
  if (base === '') return wellKnown
  return MAY_NAME_A_CARD.test(base) ? [target, ...wellKnown] : [...wellKnown, target]
}

async function readAt(visit: Visit, url: URL): Promise<FoundCard> {
  const reply = await visit.send({ url, headers: { accept: 'application/json' } })
  if (!reply.ok) {
    await reply.skim()
    const halt = haltFor(reply.status)
    throw REASONS[halt.reason].verdict === 'invalid' ? new Halt('no_card', halt.detail) : halt
  }
  // Some frameworks label every string as HTML. A real page is an absence, however large or broken.
  const isPage = /^text\/html/i.test(reply.header('content-type') ?? '')
  const text = reply.text(MAX_CARD_BYTES)
  const document = parseJson((await (isPage ? text.catch(ignoreHalt) : text)) ?? '')
  const card = readCard(document)
  if (typeof card === 'string') throw new Halt(card)
  return { card, document: isObject(document) ? document : {}, askedAt: url, servedAt: reply.url }
}

/** The host is silent or has asked us to stop, so the other places would fare no better. */
function endsTheSearch({ reason, retryAfterSeconds }: Halt): boolean {
  if (reason === 'server_error') return retryAfterSeconds !== null
  return reason !== 'private_address' && ['down', 'untested'].includes(REASONS[reason].verdict)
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
      if (endsTheSearch(error)) break
    }
  }
  // A place that could not be read may hold the card, so it outweighs a place that holds something else.
  const miss =
    misses.find(({ halt }) => REASONS[halt.reason].verdict !== 'invalid') ??
    misses.find(({ halt }) => halt.reason !== 'no_card') ??
    misses[0]
  visit.decisive = miss?.exchange ?? null
  throw miss?.halt ?? new Halt('no_card')
}
