import { z } from 'zod'
import { PROVENANCE, type Provenance } from '@/lib/core/provenance'

const pageSchema = z.object({
  of: z.string(),
  total: z.int(),
  nextOffset: z.int().nullable(),
})

export type Page = z.infer<typeof pageSchema>

/** What every tool answers with. */
export const RESULT_MEMBERS = {
  mode: 'Either live or sandbox. In the sandbox, every service is invented.',
  data: "The answer, with the REST API's fields and values. Null means unknown, never zero.",
  page: 'Which list in data is paged, its total and the next offset. Null if none is.',
  omitted: 'What was left out of data or cut short, to fit a context.',
  links: 'Where the whole answer is, as a page and as JSON.',
  untrusted: "The fields of data that hold other people's words.",
  provenance: 'Whether each field of data is measured, derived, declared or onchain.',
} as const

export function resultSchema(data: z.ZodType): z.ZodObject {
  const labels = Object.keys(PROVENANCE) as Provenance[]
  const members: Record<keyof typeof RESULT_MEMBERS, z.ZodType> = {
    mode: z.enum(['live', 'sandbox']),
    data,
    page: pageSchema.nullable(),
    omitted: z.array(z.string()),
    links: z.record(z.string(), z.string()),
    untrusted: z.array(z.string()),
    provenance: z.record(z.string(), z.enum(labels)),
  }
  const names = Object.keys(members) as (keyof typeof members)[]
  return z.object(
    Object.fromEntries(names.map((name) => [name, members[name].describe(RESULT_MEMBERS[name])])),
  )
}
