import { z } from 'zod'
import { AssayError } from '@/lib/core/errors'
import { Halt } from '@/lib/core/verdicts'
import type { HttpClient } from '@/lib/net/client'
import type { Reply } from '@/lib/net/reply'
import { isSigningKey } from '@/lib/protocols/reputation/envelope'
import { isPublishedTestKey } from '@/lib/protocols/reputation/keys'
import { parseStrictly } from '@/lib/protocols/reputation/strict-json'
import { HeadAudit, type HeadsResult } from './head-audit'

const JSON_BYTES = 1024 * 1024
// At 500 to a page, a head a night for over a century.
const MOST_HEAD_PAGES = 100
const LONGEST_LINE = 1000
// A long download is cut off at this, and taken up again where it stopped.
const TIMEOUT_MS = 60_000

const keySetForm = z.object({
  key_set: z.array(z.object({ key: z.string(), status: z.string(), use: z.string() })),
})
const headsForm = z.object({ data: z.array(z.unknown()) })
const lineForm = z.object({ seq: z.int(), entry_hash: z.string() })

export interface PublicAuditOptions {
  keptHead?: string
  onProgress?(entries: number): void
}

function readAs<Output>(form: z.ZodType<Output>, text: string, url: URL): Output {
  try {
    return form.parse(parseStrictly(text))
  } catch (cause) {
    throw new AssayError(`${url.href} did not answer as an Assay bureau does.`, { cause })
  }
}

async function get(http: HttpClient, url: URL): Promise<Reply> {
  const reply = await http.send({ url, trustedOrigin: url.origin, timeoutMs: TIMEOUT_MS })
  if (reply.ok) return reply
  reply.close()
  throw new AssayError(`${url.href} answered HTTP ${reply.status}.`)
}

async function fetchKeys(http: HttpClient, origin: string): Promise<string[]> {
  const url = new URL('/api/bureau-key', origin)
  return readAs(keySetForm, await (await get(http, url)).text(JSON_BYTES), url)
    .key_set.filter(isSigningKey)
    .map(({ key }) => key)
    .filter((key) => !isPublishedTestKey(key))
}

async function fetchHeads(http: HttpClient, origin: string): Promise<unknown[]> {
  const heads: unknown[] = []
  const url = new URL('/api/v1/bureau/heads?limit=500', origin)
  for (let page = 0; page < MOST_HEAD_PAGES; page++) {
    const reply = await get(http, url)
    heads.push(...readAs(headsForm, await reply.text(JSON_BYTES), url).data)
    // Only the query is taken from the link, so that it cannot lead to another host.
    const query = /(\?[^>]*)>; rel="next"/.exec(reply.header('link') ?? '')?.[1]
    if (!query) return heads
    url.search = query
  }
  throw new AssayError(`${origin} has more than ${MOST_HEAD_PAGES} pages of heads.`)
}

/** Feeds the audit from where it stands, until the hashes or the heads run out. */
async function feedHashes(
  http: HttpClient,
  origin: string,
  chain: HeadAudit,
  { onProgress }: PublicAuditOptions,
): Promise<void> {
  const url = new URL(`/api/v1/bureau/hashes?from=${chain.position.seq + 1}`, origin)
  let rest = ''
  for await (const text of (await get(http, url)).stream(Number.MAX_SAFE_INTEGER)) {
    const lines = (rest + text).split('\n')
    rest = lines.pop() ?? ''
    for (const line of lines) {
      chain.add(readAs(lineForm, line, url))
      if (!chain.hasHeadsLeft) return
    }
    if (rest.length > LONGEST_LINE)
      throw new AssayError(`${url.href} sent a line that is too long for a hash.`)
    onProgress?.(chain.position.seq)
  }
}

async function audit(http: HttpClient, origin: string, options: PublicAuditOptions): Promise<HeadsResult> {
  // The heads come first, so that the keys and hashes are at least as new.
  const heads = await fetchHeads(http, origin)
  const chain = new HeadAudit(heads, { published: await fetchKeys(http, origin), keptHead: options.keptHead })
  while (chain.hasHeadsLeft) {
    const before = chain.position.seq
    await feedHashes(http, origin, chain, options).catch((error: unknown) => {
      if (!(error instanceof Halt) || chain.position.seq === before) throw error
    })
    if (chain.position.seq === before) break
  }
  return chain.finish()
}

/** Checks a bureau's public hashes against its signed heads. It throws a Fault at the first that is wrong. */
export function auditPublicly(
  http: HttpClient,
  origin: string,
  options: PublicAuditOptions = {},
): Promise<HeadsResult> {
  return audit(http, origin, options).catch((cause: unknown) => {
    if (!(cause instanceof Halt)) throw cause
    throw new AssayError(`Could not read ${origin}. ${cause.message}`, { cause })
  })
}
