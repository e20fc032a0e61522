import { Halt, REASONS } from '@/lib/core/verdicts'
import { haltFor, refusalIn } from '@/lib/probes/refusals'
import { schemeOf } from '@/lib/protocols/addresses'
import { KEY_DOCUMENTS, type KeyDocument } from '@/lib/protocols/reputation/key-documents'
import { LIMITS } from '@/lib/protocols/reputation/policy'
import type { Bureau } from './bureau'

const TIMEOUT_MS = 5000
/** The client's time limit leaves out its own pacing, which a host can draw out with redirects. */
const LAST_HOP_MS = 10_000

/** What one of a host's key documents held. */
export interface Reading {
  url: string
  keys: string[]
  /** Why it could not be read. Null if it was. */
  problem: string | null
  /** False when we cannot tell what the host publishes there. */
  isAnswer: boolean
}

async function fetchText({ config, http }: Bureau, url: URL): Promise<string> {
  const deadline = performance.now() + LAST_HOP_MS
  const reply = await http.send({
    url,
    timeoutMs: Math.min(config.timeoutMs, TIMEOUT_MS),
    async permit(hop) {
      if (hop.origin !== url.origin) throw new Halt('bad_redirect', 'it leaves the host')
      if (performance.now() > deadline) throw new Halt('timeout')
    },
  })
  if (reply.status === 200) return reply.text(LIMITS.keyDocumentBytes)
  await reply.skim()
  throw refusalIn(reply) ?? haltFor(reply.status)
}

function failureOf({ reason, message }: Halt): Pick<Reading, 'problem' | 'isAnswer'> {
  const { verdict, text } = REASONS[reason]
  // The detail of a failed connection can describe our own network, so it is left out.
  if (verdict === 'down' || verdict === 'untested') return { problem: text, isAnswer: false }
  return { problem: reason === 'not_found' ? 'Not found' : message, isAnswer: true }
}

async function read(bureau: Bureau, host: string, { path, keysIn }: KeyDocument): Promise<Reading> {
  const url = `${schemeOf(bureau.config.mode)}://${host}${path}`
  try {
    const keys = keysIn(await fetchText(bureau, new URL(url)), host)
    const problem = keys ? null : 'Is not that kind of document, for this host'
    return { url, keys: [...new Set(keys)].slice(0, LIMITS.keysPerDocument), problem, isAnswer: true }
  } catch (error) {
    if (!(error instanceof Halt)) throw error
    return { url, keys: [], ...failureOf(error) }
  }
}

/** Only the host's own HTTPS site speaks for it. */
export function readPublishedKeys(bureau: Bureau, host: string): Promise<Reading[]> {
  return Promise.all(KEY_DOCUMENTS.map((document) => read(bureau, host, document)))
}
