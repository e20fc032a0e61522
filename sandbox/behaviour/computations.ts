import { createHash } from 'node:crypto'
import { isAddress } from 'viem'
import { parseJson } from '@/lib/core/json'

type Computation = (input: string) => unknown

/** The tools, by name, whose real answer follows from their input alone. */
export const COMPUTATIONS: ReadonlyMap<string, Computation> = new Map<string, Computation>([
  ['sha256', (text) => createHash('sha256').update(text).digest('hex')],
  ['base64_encode', (text) => Buffer.from(text).toString('base64')],
  ['count_words', (text) => text.match(/\S+/g)?.length ?? 0],
  ['slugify', (text) => (text.toLowerCase().match(/[a-z0-9]+/g) ?? []).join('-')],
  ['extract_links', (text) => text.match(/https?:\/\/[^\s"'<>]+/g) ?? []],
  ['validate_address', (text) => isAddress(text)],
  ['validate_json', (text) => parseJson(text) !== undefined],
])
