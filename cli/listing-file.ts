import { messageOf, UsageError } from '@/lib/core/errors'
import { isObject } from '@/lib/core/json'
import { cleanText } from '@/lib/core/text'
import { readListedTerms } from '@/lib/protocols/x402/bazaar-item'
import type { ListedTerms } from '@/lib/protocols/x402/listed-input'
import { readTextFile } from './text-file'

/** The terms in a file that holds one Bazaar item. */
export async function readListingFile(path: string): Promise<ListedTerms> {
  const refuse = (problem: string): UsageError => new UsageError(`The listing ${path} ${problem}.`)
  const text = await readTextFile('listing', path, 1)
  try {
    const item: unknown = JSON.parse(text)
    if (isObject(item) && ['accepts', 'extensions', 'resource', 'url'].some((field) => field in item))
      return readListedTerms(item).terms
  } catch (error) {
    throw refuse(`is not valid JSON: ${cleanText(messageOf(error), 200)}`)
  }
  throw refuse('must hold one Bazaar item: an object with `resource` and `accepts`')
}
