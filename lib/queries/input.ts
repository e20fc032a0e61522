import { z } from 'zod'
import type { Slice } from '@/lib/core/collections'
import { asRefusal, Refusal } from '@/lib/core/errors'
import { wholeNumber } from '@/lib/core/numbers'
import { PAGE_SIZE } from '@/lib/core/table'

/** Reads a query string or a body. An empty parameter counts as absent, since forms send them. */
export function readInput<Output>(schema: z.ZodType<Output>, input: object, status: 400 | 422 = 400): Output {
  const given = Object.entries(input).map(([name, value]) => [
    name,
    status === 400 ? [value].flat().at(-1) : value,
  ])
  const parsed = schema.safeParse(Object.fromEntries(given.filter(([, value]) => value !== '')))
  if (parsed.success) return parsed.data
  throw new Refusal(
    status,
    'invalid_input',
    parsed.error.issues.map(({ path, message }) => `${path.join('.')} ${message}.`).join(' '),
  )
}

export type SearchParams = Promise<Record<string, string | string[] | undefined>>

/** A page's query string, or what is wrong with it: a page shows that in place, where the API would refuse. */
export function readPageQuery<Output>(schema: z.ZodType<Output>, query: object): Output | string {
  try {
    return readInput(schema, query)
  } catch (error) {
    return asRefusal(error).message
  }
}

export const pageNumber = z.object({ page: wholeNumber(1, 100_000).default(1) })

export function sliceOf(page: number): Slice {
  return { offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE }
}
