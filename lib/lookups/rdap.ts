import { parseJson } from '@/lib/core/json'
import { asHalt, type Halt } from '@/lib/core/verdicts'
import { MENTIONS } from '@/lib/ingest/listed'
import { type Bootstrap, readBootstrap, recordUrlOf } from '@/lib/protocols/rdap/bootstrap'
import { readRegistration } from '@/lib/protocols/rdap/record'
import { registeredDomainOf } from '@/lib/protocols/rdap/registered-domain'
import type { Asker, Outcome, Source } from './source'

const MAX_BYTES = 1024 * 1024
const SHORT_WAIT_SECONDS = 5
/** A registry holds a deleted domain for 35 days, so one that is bought again is seldom mistaken for long. */
const FRESH_DAYS = { dated: 28, undated: 7 }

/** Stored: fields may be added, never changed. `source` is the record's URL, or null when no server has one. */
export interface DomainAnswer {
  source: string | null
  registeredAt: string | null
}

function answered(answer: DomainAnswer): { answer: DomainAnswer; freshDays: number } {
  return { answer, freshDays: answer.registeredAt ? FRESH_DAYS.dated : FRESH_DAYS.undated }
}

async function fetchBootstrap({ config, http }: Asker): Promise<Bootstrap | string> {
  const url = new URL(config.rdapBootstrapUrl)
  const reply = await http.send({ url, trustedOrigin: url.origin })
  if (reply.ok) return readBootstrap(parseJson(await reply.text(MAX_BYTES))) ?? 'It names no server'
  reply.close()
  return `HTTP ${reply.status}`
}

/** The client sits out a short wait and slows its pace, so only a long one ends the server's night. */
function limited({ hostname }: URL, seconds: number | null): Outcome {
  const problem = `${hostname} asked us to slow down.`
  return seconds && seconds > SHORT_WAIT_SECONDS
    ? { kind: 'limited', problem, seconds }
    : { kind: 'failed', problem }
}

/** By RFC 7480: a 404 is an answer, and a redirect leads to the server that has the record. */
async function fetchRecord({ http }: Asker, domain: string, url: URL): Promise<Outcome> {
  const reply = await http.send({ url, headers: { accept: 'application/rdap+json, application/json' } })
  if (reply.ok) {
    const found = readRegistration(parseJson(await reply.text(MAX_BYTES)), domain)
    if (found) return { kind: 'answered', ...answered({ source: url.href, ...found }) }
    return { kind: 'unusable', problem: `${url.hostname} answered with no record of ${domain}.` }
  }
  await reply.skim()
  const { status, retryAfterSeconds } = reply
  if (status === 404) return { kind: 'answered', ...answered({ source: url.href, registeredAt: null }) }
  if (status === 429 || retryAfterSeconds) return limited(url, retryAfterSeconds)
  const problem = `${url.hostname} answered HTTP ${status}.`
  return { kind: status === 400 || status === 422 ? 'unusable' : 'failed', problem }
}

function halted(url: URL, { reason, message, retryAfterSeconds }: Halt): Outcome {
  if (reason === 'rate_limited') return limited(url, retryAfterSeconds)
  return { kind: 'failed', problem: `We could not read ${url.hostname} (${message}).` }
}

/** When each listed service's domain was registered. */
export const RDAP: Source = {
  budgetOf: ({ lookupBudget }) => lookupBudget,

  async listWants(db) {
    const listed = await db.$queryRaw<{ service: string }[]>`
      SELECT DISTINCT service_id AS service FROM ${MENTIONS} AS mentions WHERE is_current AND NOT is_struck`
    return listed.flatMap(({ service }) => {
      const { name } = registeredDomainOf(service)
      return name === null ? [] : { name, service }
    })
  },

  async open(asker) {
    const bootstrap = await fetchBootstrap(asker).catch((error) => asHalt(error).message)
    if (typeof bootstrap === 'string') return `We could not read the list of RDAP servers (${bootstrap}).`
    return (domain) => {
      const url = recordUrlOf(bootstrap, domain)
      if (url === null) return answered({ source: null, registeredAt: null })
      return {
        server: url.hostname,
        ask: () => fetchRecord(asker, domain, url).catch((error) => halted(url, asHalt(error))),
      }
    }
  },
}
