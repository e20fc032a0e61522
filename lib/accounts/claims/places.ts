import { getDomain } from 'tldts'
import type { Config } from '@/lib/core/config'
import type { Place } from '@/lib/policy/claims'
import { schemeOf } from '@/lib/protocols/addresses'
import type { ProofRow } from '../standing'

export const FILE_PATH = '/.well-known/ai-agent.json'
export const FILE_MEMBER = 'assayVerification'
const MAX_NAME_LENGTH = 253

/** An IP address has no DNS, and under a public suffix such as vercel.app anyone might register `_assay`. */
function dnsNamesOf(host: string): string[] {
  const domain = getDomain(host, { allowPrivateDomains: true })
  const names = domain === null ? [] : [`_assay.${host}`, `_assay.${domain}`]
  return [...new Set(names)].filter((name) => name.length <= MAX_NAME_LENGTH)
}

/** Any one of them will do. A wallet's proof has none. */
export function placesOf({ mode, githubRawUrl }: Config, { kind, holds, token }: ProofRow): Place[] {
  if (token === null) return []
  if (kind === 'repository') {
    const url = `${githubRawUrl}${holds.slice(holds.indexOf('/'))}/HEAD/assay.txt`
    return [{ kind: 'file', url, body: token }]
  }
  const url = `${schemeOf(mode)}://${holds}${FILE_PATH}`
  const names = kind === 'domain' ? dnsNamesOf(holds) : []
  return [
    ...names.map((name): Place => ({ kind: 'dns', name, value: `assay-verification=${token}` })),
    { kind: 'file', url, body: JSON.stringify({ [FILE_MEMBER]: token }) },
  ]
}
