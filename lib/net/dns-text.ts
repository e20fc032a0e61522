import dns, { type Answer, type DecodedPacket } from 'dns-packet'
import type { Config } from '@/lib/core/config'
import type { HttpClient } from './client'

// RFC 8484, section 6.
const MEDIA_TYPE = 'application/dns-message'
const MAX_MESSAGE_BYTES = 65_535
const RCODE = { mask: 0xf, noError: 0, serverFailure: 2, noSuchName: 3 } as const

/** A name's TXT records. `failing` is the fault of its name servers, and `resolver_out` is ours. */
type TextAnswer = string[] | 'failing' | 'resolver_out'

interface Asker {
  config: Config
  http: HttpClient
}

async function ask({ config, http }: Asker, name: string): Promise<DecodedPacket | null> {
  const query = dns.encode({ id: 0, flags: dns.RECURSION_DESIRED, questions: [{ type: 'TXT', name }] })
  const url = new URL(config.dohUrl)
  url.searchParams.set('dns', query.toString('base64url'))
  const reply = await http.send({ url, trustedOrigin: url.origin, headers: { accept: MEDIA_TYPE } })
  const message = await reply.bytes(MAX_MESSAGE_BYTES)
  return reply.status === 200 ? dns.decode(message) : null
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
