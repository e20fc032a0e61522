import { createReadStream } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import { codeOf, messageOf, UsageError } from '@/lib/core/errors'
import { isObject } from '@/lib/core/json'
import { cleanText } from '@/lib/core/text'
import { readListedTerms } from '@/lib/protocols/x402/bazaar-item'
import type { ListedTerms } from '@/lib/protocols/x402/listed-input'

const MAX_BYTES = 1024 * 1024

function decode(bytes: Buffer): string {
  // PowerShell's `>` writes UTF-16, with a byte order mark.
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)]
  return new TextDecoder(encoding).decode(bytes)
}

/** The terms in a file that holds one Bazaar item. */
export async function readListingFile(path: string): Promise<ListedTerms> {
  const refuse = (problem: string): UsageError => new UsageError(`The listing ${path} ${problem}.`)
  const bytes = await buffer(createReadStream(path, { end: MAX_BYTES })).catch((error: unknown) => {
    throw refuse(codeOf(error) === 'ENOENT' ? 'does not exist' : `cannot be read: ${messageOf(error)}`)
  })
  if (bytes.length > MAX_BYTES) throw refuse('is larger than 1 MiB')
  try {
    const item: unknown = JSON.parse(decode(bytes))
    if (isObject(item) && ['accepts', 'extensions', 'resource', 'url'].some((field) => field in item))
      return readListedTerms(item).terms
  } catch (error) {
    throw refuse(`is not valid JSON: ${cleanText(messageOf(error), 200)}`)
  }
  throw refuse('must hold one Bazaar item: an object with `resource` and `accepts`')
}
