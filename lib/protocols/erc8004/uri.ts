import { MAX_URL_LENGTH, readWebUrl } from '../addresses'
import { percentDecoded } from '../percent-escapes'

/** The ways that an agent's URI is written. Stored and published: add, but never rename or remove. */
export const URI_FORMS = {
  http: 'Hosted on the web',
  ipfs: 'On IPFS',
  cid: 'On IPFS, as a bare content id',
  data_base64: 'On chain, in base64',
  data_gzip: 'On chain, compressed',
  data_text: 'On chain, as a data URI',
  json: 'On chain, as bare JSON',
  empty: 'No URI is set',
  other: 'Its URI is not an address that we can read',
} as const

export type UriForm = keyof typeof URI_FORMS

export const URI_FORM_IDS = Object.keys(URI_FORMS) as [UriForm, ...UriForm[]]

export interface AgentUri {
  form: UriForm
  /** The file itself, still compressed if the form says so. */
  bytes?: Uint8Array
  url?: URL
  /** A content id and any path under it. A gateway's URL has this as well as `url`. */
  ipfsPath?: string
}

// Version 0, and version 1 in base32, base36, base58 or base16.
const CID =
  /^(?:Qm[1-9A-HJ-NP-Za-km-z]{44}|b[a-z2-7]{50,120}|k[a-z\d]{48,120}|z[1-9A-HJ-NP-Za-km-z]{46,120}|f01[\da-f]{66,140})$/
// The operator's gateway may be a private host, so a path must not climb out of its content id.
const LEAVES_CID = /^(?:\.|%2e){1,2}$|%2f|%5c|%25|[\\\p{Cc}]/iu

function ipfsPathOf(text: string): string | undefined {
  if (text.length > MAX_URL_LENGTH) return undefined
  const [cid = '', ...segments] = text.replace(/[?#].*/s, '').split('/')
  const isSound = CID.test(cid) && !segments.some((segment) => LEAVES_CID.test(segment.trim()))
  return isSound ? [cid, ...segments.filter(Boolean)].join('/') : undefined
}

function gatewayPathOf({ hostname, pathname }: URL): string | undefined {
  const [label, kind] = hostname.split('.')
  if (kind === 'ipfs' && CID.test(label ?? '')) return ipfsPathOf(label + pathname)
  return pathname.startsWith('/ipfs/') ? ipfsPathOf(pathname.slice('/ipfs/'.length)) : undefined
}

function readDataUri(header: string, body: string): AgentUri {
  // Some publishers label plain JSON as base64, or leave it unescaped.
  if (/^\s*\{\s*"/.test(body)) return { form: 'data_text', bytes: Buffer.from(body) }
  if (!/;\s*base64\b/i.test(header)) return { form: 'data_text', bytes: Buffer.from(percentDecoded(body)) }
  const bytes = Buffer.from(percentDecoded(body), 'base64')
  // The label is often missing or wrong, and gzip's first bytes never start JSON.
  return { form: bytes[0] === 0x1f && bytes[1] === 0x8b ? 'data_gzip' : 'data_base64', bytes }
}

/** What `tokenURI` holds: the file, the way to it, or neither. */
export function readAgentUri(uri: string): AgentUri {
  const text = uri.trim()
  if (text === '') return { form: 'empty' }
  if (text.startsWith('{')) return { form: 'json', bytes: Buffer.from(text) }
  const header = /^data:[^,]*,/i.exec(text)?.[0]
  if (header) return readDataUri(header, text.slice(header.length))
  if (/^https?:\/\//i.test(text)) {
    const url = readWebUrl(text)
    return typeof url === 'string' ? { form: 'http' } : { form: 'http', url, ipfsPath: gatewayPathOf(url) }
  }
  const prefix = /^(?:ipfs:\/\/(?:ipfs\/)?|\/ipfs\/)/i.exec(text)?.[0] ?? ''
  const ipfsPath = ipfsPathOf(text.slice(prefix.length))
  if (prefix) return { form: 'ipfs', ipfsPath }
  return ipfsPath ? { form: 'cid', ipfsPath } : { form: 'other' }
}
