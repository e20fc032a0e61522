import dns, { type Answer, type DecodedPacket } from 'dns-packet'
import type { Config } from '@/lib/core/config'
import type { HttpClient } from './client'
import { Routes } from './routes'

// RFC 8484, section 6.
const MEDIA_TYPE = 'application/dns-message'
const MAX_MESSAGE_BYTES = 65_535
const RCODE = { mask: 0xf, noError: 0, serverFailure: 2, noSuchName: 3 } as const

/** A name's TXT records. `failing` is the fault of its name servers, and `resolver_out` is ours. */
export type TextAnswer = string[] | 'failing' | 'resolver_out'

interface Asker {
  config: Config
  http: HttpClient
}

/** It goes by the client's routes, guard and proxies, but not through `send`, whose replies give only text. */
async function fetchMessage({ config, http }: Asker, url: URL): Promise<Buffer | null> {
  const routes = new Routes(config)
  try {
    const { statusCode, body } = await routes.to(url, url.origin).dispatcher.request({
      origin: url.origin,
      path: url.pathname + url.search,
      method: 'GET',
      headers: { accept: MEDIA_TYPE, 'user-agent': http.userAgent },
      signal: AbortSignal.timeout(config.timeoutMs),
    })
    let message = Buffer.alloc(0)
    for await (const chunk of body) {
      message = Buffer.concat([message, chunk])
      if (message.length > MAX_MESSAGE_BYTES) return null
    }
    return statusCode === 200 ? message : null
  } finally {
    await routes.close()
  }
}

async function ask(asker: Asker, name: string): Promise<DecodedPacket | null> {
  const query = dns.encode({ id: 0, flags: dns.RECURSION_DESIRED, questions: [{ type: 'TXT', name }] })
  const url = new URL(asker.config.dohUrl)
  url.searchParams.set('dns', query.toString('base64url'))
  const message = await fetchMessage(asker, url)
  return message && dns.decode(message)
}

/** The records of the name and of what it is an alias for. A record's strings are one text, cut at 255 bytes. */
function textsOf(name: string, answers: Answer[]): string[] {
  const names = new Set([name])
  const texts: string[] = []
  for (const owner of names) {
    for (const answer of answers.filter((one) => one.name.toLowerCase() === owner)) {
      if (answer.type === 'CNAME') names.add(answer.data.toLowerCase())
      if (answer.type === 'TXT') texts.push([answer.data].flat().join(''))
    }
  }
  return texts
}

/** Asks the operator's DNS-over-HTTPS resolver. The name is in lower case. */
export async function lookUpText(asker: Asker, name: string): Promise<TextAnswer> {
  const packet = await ask(asker, name).catch(() => null)
  if (!packet?.flag_qr || packet.flag_tc) return 'resolver_out'
  const code = (packet.flags ?? 0) & RCODE.mask
  if (code === RCODE.noError) return textsOf(name, packet.answers ?? [])
  if (code === RCODE.noSuchName) return []
  return code === RCODE.serverFailure ? 'failing' : 'resolver_out'
}
