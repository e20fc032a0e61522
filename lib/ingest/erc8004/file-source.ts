import { gunzipSync } from 'node:zlib'
import type { Mode } from '@/lib/core/config'
import { parseJson } from '@/lib/core/json'
import { isReachableHost } from '@/lib/protocols/addresses'
import { MAX_FILE_BYTES, type Registration, readRegistration } from '@/lib/protocols/erc8004/registration'
import { type AgentUri, readAgentUri, type UriForm } from '@/lib/protocols/erc8004/uri'
import { hostOf } from '@/lib/protocols/service-id'

/** Stands for the operator's gateway among the hosts of files. No host that we contact lacks a dot. */
export const IPFS = 'ipfs'

export type FileResult = { file: Registration; problem: null } | { file: null; problem: string }

export interface FileSource {
  form: UriForm
  uri: string | null
  host: string | null
  file: Registration | null
  problem: string | null
}

export function readFileText(text: string): FileResult {
  const document = parseJson(text)
  const file = readRegistration(document)
  if (file) return { file, problem: null }
  return { file, problem: document === undefined ? 'It is not JSON' : 'It is not a registration file' }
}

function readInline(form: UriForm, bytes: Uint8Array): FileResult {
  try {
    const plain = form === 'data_gzip' ? gunzipSync(bytes, { maxOutputLength: MAX_FILE_BYTES }) : bytes
    if (plain.length <= MAX_FILE_BYTES) return readFileText(new TextDecoder().decode(plain))
  } catch (error) {
    if (!(error instanceof RangeError)) return { file: null, problem: 'It could not be decompressed' }
  }
  return { file: null, problem: `It is over ${MAX_FILE_BYTES / 1024} KiB` }
}

function hostFor({ url, ipfsPath }: AgentUri, mode: Mode): string | null {
  if (ipfsPath) return IPFS
  return url && isReachableHost(url, mode) ? hostOf(url) : null
}

/** All that an agent's URI gives with no request: the file itself, whom to ask for it, or why there is none. */
export function fileSourceOf(text: string, mode: Mode): FileSource {
  const uri = readAgentUri(text)
  const none = { form: uri.form, uri: null, host: null, file: null, problem: null }
  if (uri.bytes) return { ...none, ...readInline(uri.form, uri.bytes) }
  const host = hostFor(uri, mode)
  if (host) return { ...none, host, uri: uri.url?.href ?? `ipfs://${uri.ipfsPath}` }
  if (uri.form === 'http') return { ...none, problem: 'Its address is not a public URL' }
  return uri.form === 'ipfs' ? { ...none, problem: 'Its address is not a content id' } : none
}
