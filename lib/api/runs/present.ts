import type { z } from 'zod'
import type { Config } from '@/lib/core/config'
import { runFilePath } from '@/lib/core/paths'
import type { Run } from '@/lib/core/run'
import type { PublishedRun } from '@/lib/queries/runs'
import { TIERS } from '@/lib/scoring/rules'
import { type Download, keptUntil } from './downloads'
import type { runDetail, runSummary } from './schemas'

type Detail = z.input<typeof runDetail>

export function presentRun(run: PublishedRun, config: Config): z.input<typeof runSummary> {
  const { formulaVersion, scorecardVersion = null, services, endpoints, tiers } = run.summary
  return {
    id: run.id,
    asOf: run.asOf.toISOString(),
    publishedAt: run.publishedAt.toISOString(),
    backdated: run.backdated,
    ...{ formulaVersion, scorecardVersion, services, endpoints },
    tiers: Object.fromEntries(TIERS.map((tier) => [tier, tiers[tier] ?? 0])),
    filesKeptUntil: keptUntil(run, config)?.toISOString() ?? null,
  }
}

export function presentNeighbour(run: Run | null): Detail['next'] {
  return run && { id: run.id, asOf: run.asOf.toISOString() }
}

export function presentSources({ summary }: PublishedRun): Detail['sources'] {
  const { sources, payments = [], lookups = [] } = summary
  return [
    ...sources.map(({ id, status, feeds }) => ({
      id,
      status,
      problems: [...new Set(feeds.flatMap(({ problem }) => problem ?? []))],
    })),
    ...[...payments, ...lookups].map(({ id, status, problem }) => ({
      id,
      status,
      problems: problem === null ? [] : [problem],
    })),
  ]
}

export function presentFile(run: Run, file: Download, publicUrl: string): Detail['files'][number] {
  const { name, mediaType, bytes, sha256 } = file
  return { name, url: publicUrl + runFilePath(run.id, name), mediaType, bytes, sha256 }
}
