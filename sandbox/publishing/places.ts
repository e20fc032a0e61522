import { Refusal } from '@/lib/core/errors'
import { dig, parseJson } from '@/lib/core/json'
import type { Place } from '@/lib/policy/claims'

export const RAW_GITHUB_HOST = 'raw.github.test'

const TEST_NAME = /^(?=.{1,253}$)([\w-]{1,63}\.)+test$/
const AGENT_FILE = /^(\/@[\w.-]+\/[\w.-]+)?\/\.well-known\/ai-agent\.json$/
const REPOSITORY_FILE = /^\/[\w.-]+\/[\w.-]+\/HEAD\/assay\.txt$/
const TOKEN = /^[ -~]+$/

/** One token at one address: a DNS name, or a file's host and path. */
export interface Posting {
  address: string
  token: string
}

/** A kind of file that may be published, and how it holds its tokens. */
interface FileFormat {
  type: string
  read(body: string): unknown
  write(tokens: string[]): string
}

const JSON_FORMAT: FileFormat = {
  type: 'json',
  read: (body) => dig(parseJson(body), 'assayVerification'),
  write: (tokens) => JSON.stringify({ assayVerification: tokens.length > 1 ? tokens : tokens[0] }),
}

const LINES_FORMAT: FileFormat = {
  type: 'text',
  read: (body) => body.trim(),
  write: (tokens) => `${tokens.join('\n')}\n`,
}

/** No probe asks for either file, so nothing that a visitor publishes can change a measurement. */
export function formatAt(host: string, path: string): FileFormat | null {
  if (host === RAW_GITHUB_HOST) return REPOSITORY_FILE.test(path) ? LINES_FORMAT : null
  return AGENT_FILE.test(path) ? JSON_FORMAT : null
}

export function foldName(name: string): string {
  return name.toLowerCase().replace(/\.$/, '')
}

function invalid(message: string): Refusal {
  return new Refusal(422, 'invalid_input', message)
}

function requireTestName(name: string): string {
  const folded = foldName(name)
  if (!TEST_NAME.test(folded)) throw invalid('The sandbox serves only names under .test.')
  return folded
}

function requireToken(token: unknown): string {
  if (typeof token === 'string' && TOKEN.test(token)) return token
  throw invalid('The token must be one line of ASCII, which ai-agent.json holds as "assayVerification".')
}

export function postingOf(place: Place): Posting {
  if (place.kind === 'dns') return { address: requireTestName(place.name), token: requireToken(place.value) }
  const { hostname = '', pathname = '' } = URL.parse(place.url) ?? {}
  const host = requireTestName(hostname)
  const format = formatAt(host, pathname)
  if (format) return { address: host + pathname, token: requireToken(format.read(place.body)) }
  throw invalid(
    "The sandbox publishes only a host's or tenant's /.well-known/ai-agent.json, and a repository's assay.txt.",
  )
}
