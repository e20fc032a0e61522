import { sum } from '@/lib/core/collections'
import { besideTenth, type Figure } from '../figure'
import type { NightCost } from './night'
import type { VerifyCost } from './verify'

export interface Rating {
  counts: Record<'services' | 'endpoints' | 'probes' | 'transfers', number>
  databaseMb: number
  /** It also writes every service's search document. */
  first: NightCost
  /** It has two before it, and drops the older one's caches. */
  usual: NightCost
  verifying: VerifyCost
  /** What the scans do in the database, before and between their calls to a node. */
  planningMs: number
}

const STAGES = { Screening: ['quotes', 'screen'], Rating: ['rate'], Publishing: ['record', 'publish'] }

const TIME = { under: 180, times: 10 }

function msOf({ stepsMs }: NightCost, steps: string[]): number {
  return sum(steps.map((step) => stepsMs[step] ?? 0))
}

export function ratingFigures(full: Rating, tenth: Rating): Figure[] {
  const both = besideTenth(full, tenth)
  return [
    ...(Object.keys(full.counts) as (keyof Rating['counts'])[]).map((name) =>
      both(`Stored ${name}`, 'count', ({ counts }) => counts[name]),
    ),
    both('The database', 'MB', ({ databaseMb }) => databaseMb),
    both(
      'Rating and publishing',
      's',
      ({ usual }) => (usual.ms - msOf(usual, STAGES.Screening)) / 1000,
      TIME,
    ),
    both('With the screening of payments', 's', ({ usual }) => usual.ms / 1000, TIME),
    ...Object.entries(STAGES).map(([name, steps]) =>
      both(`  ${name}`, 's', ({ usual }) => msOf(usual, steps) / 1000),
    ),
    both("  Assay's CPU", 's', ({ usual }) => usual.cpuMs / 1000),
    both("  PostgreSQL's CPU", 's', ({ usual }) => usual.postgresMs / 1000),
    both('Their peak memory', 'MB', ({ usual }) => usual.togetherMb, {
      under: 2048,
      times: 10,
    }),
    both("  Assay's own peak", 'MB', ({ usual }) => usual.peakMb),
    both("  PostgreSQL's own peak", 'MB', ({ usual }) => usual.postgresMb),
    both('The same on a first night, with all to index', 's', ({ first }) => first.ms / 1000),
    both('  Its peak memory', 'MB', ({ first }) => first.togetherMb),
    both('Pruning a day of transfers, and planning scans', 's', ({ planningMs }) => planningMs / 1000),
    both('assay verify: data.json and its parts', 'MB', ({ verifying }) => verifying.filesMb),
    both('assay verify: time', 's', ({ verifying }) => verifying.ms / 1000),
    both('assay verify: peak memory', 'MB', ({ verifying }) => verifying.peakMb),
  ]
}
