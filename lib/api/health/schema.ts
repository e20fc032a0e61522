import { z } from 'zod'
import { STAGE_IDS } from '@/lib/core/run'
import { STALE_HOURS } from '@/lib/queries/operator-status'

const openRun = z.object({
  id: z.int(),
  asOf: z.iso.datetime(),
  state: z.enum(['running', 'interrupted']).describe('Interrupted if nothing is working on it.'),
  stage: z.enum(STAGE_IDS).nullable().describe('The furthest that it has begun.'),
})

/** Optional only because an instance on an earlier release sends none of them. */
const forMonitors = z
  .object({
    version: z.string().describe("Assay's release."),
    stale: z
      .boolean()
      .describe(`Whether the ratings are over ${STALE_HOURS} hours old, or the first run is long overdue.`),
    nextRunAt: z.iso.datetime().describe('When the next run is due. In the past while a night is owed.'),
    run: openRun.nullable().describe('The run that is open, if one is.'),
    failingSources: z
      .array(z.object({ id: z.string(), status: z.enum(['failed', 'partial']) }))
      .describe('The sources that the latest run could not read, or read only in part.'),
    lostShards: z.int().describe('Shards of probes that the latest run was published without.'),
    failingDuties: z.int().describe('Background duties, such as sending webhooks, that keep failing.'),
  })
  .partial()

export const health = z.object({
  status: z.literal('ok').describe('The site serves, and its database answers.'),
  mode: z.enum(['sandbox', 'live']),
  asOf: z.iso.datetime().nullable().describe('Of the latest run. Null before the first.'),
  ...forMonitors.shape,
})

export type Health = Required<z.infer<typeof health>>
