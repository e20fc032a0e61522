import { dig, isObject, parseJson, stringsOf } from '@/lib/core/json'
import { plural } from '@/lib/core/text'
import { Halt, REASONS } from '@/lib/core/verdicts'
import { lookUpText } from '@/lib/net/dns-text'
import { CLAIM_RULES, type Finding, type Place } from '@/lib/policy/claims'
import { unwrap } from '@/lib/policy/fields'
import { haltFor, refusalIn } from '@/lib/probes/refusals'
import type { Bureau } from '@/lib/reputation/bureau'
import type { ProofRow } from '../standing'
import { FILE_MEMBER } from './places'

// Findings may become public, so they quote neither the token nor anything that the host sent.
type Seen = Omit<Finding, 'place'>

const FOUND: Seen = { outcome: 'holds', finding: 'The token is there.' }

function gone(finding: string): Seen {
  return { outcome: 'gone', finding }
}

async function lookInDns(bureau: Bureau, name: string, value: string): Promise<Seen> {
  const records = await lookUpText(bureau, name)
  if (records === 'resolver_out') return { outcome: 'unknown', finding: 'Our DNS resolver did not answer.' }
  if (records === 'failing')
    return { outcome: 'unreachable', finding: "The domain's name servers failed (SERVFAIL)." }
  if (records.some((record) => unwrap(record) === value)) return FOUND
  if (records.length === 0) return gone('There is no TXT record.')
  return gone(`Found ${plural(records.length, 'TXT record')}, but not this token.`)
}

async function fetchFile({ http }: Bureau, url: URL, trustedOrigin?: string): Promise<string> {
  const reply = await http.send({
    url,
    trustedOrigin,
    async permit({ origin, pathname }) {
      if (origin !== url.origin) throw new Halt('bad_redirect', 'another host or scheme proves nothing')
      if (pathname !== url.pathname) throw new Halt('bad_redirect', 'another path proves nothing')
    },
  })
  if (reply.status === 200) return reply.text(CLAIM_RULES.fileBytes)
  await reply.skim()
  throw refusalIn(reply) ?? haltFor(reply.status)
}

function explain({ reason, message, detail }: Halt, isOurSource: boolean): Seen {
  const { verdict, text } = REASONS[reason]
  if (reason === 'not_found') return gone(`There is no such file (${detail}).`)
  if (reason === 'not_protocol') return gone(`Answered ${detail}, and not with the file.`)
  const isAnswer = verdict === 'invalid' || (verdict === 'gated' && !isOurSource)
  if (isAnswer) return gone(`${message}.`)
  // The detail of a failed connection can describe our own network, so it is left out.
  const isOurs = isOurSource || reason === 'our_network' || reason === 'our_error'
  return { outcome: isOurs ? 'unknown' : 'unreachable', finding: `${text}.` }
}

function readJson(text: string, token: string | null): Seen {
  const file = parseJson(text)
  if (!isObject(file)) return gone('The file is not a JSON object.')
  const tokens = stringsOf([dig(file, FILE_MEMBER)].flat())
  if (tokens.some((one) => one.trim() === token)) return FOUND
  if (tokens.length === 0) return gone(`The file has no token in ${FILE_MEMBER}.`)
  return gone(`Found ${plural(tokens.length, 'token')} in ${FILE_MEMBER}, but not this one.`)
}

function readLines(text: string, token: string | null): Seen {
  const isThere = text.split(/[\r\n]/).some((line) => line.trim() === token)
  return isThere ? FOUND : gone('No line of the file is this token.')
}

export async function lookAt(bureau: Bureau, { kind, token }: ProofRow, place: Place): Promise<Seen> {
  if (place.kind === 'dns') return lookInDns(bureau, place.name, place.value)
  const [url, isOnGitHub] = [new URL(place.url), kind === 'repository']
  try {
    const text = await fetchFile(bureau, url, isOnGitHub ? url.origin : undefined)
    return (isOnGitHub ? readLines : readJson)(text, token)
  } catch (error) {
    if (error instanceof Halt) return explain(error, isOnGitHub)
    throw error
  }
}
