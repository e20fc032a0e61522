import { HOUR_MS } from '@/lib/core/time'
import { type Database, Prisma, type Queries } from '@/lib/db/client'
import type { Scanner, Tip } from './scanner'

/** Tips older than this many runs are past what is kept. */
const TIPS_TRIED = 40
/** Base takes about 20 minutes. */
const FINALITY_MS = HOUR_MS

/** A tip that is not leaves a gap at the end of the window. */
export function isRecent(tip: Tip, asOf: Date): boolean {
  return asOf.getTime() - tip.at <= FINALITY_MS
}

/** A node that has stalled gives an old tip and no error, so the others are asked too. */
export async function findNewestTip(scanner: Scanner, asOf: Date): Promise<Tip> {
  const tips = await scanner.pool.canvass(
    () => scanner.findTip(asOf),
    (tip) => isRecent(tip, asOf),
  )
  return tips.reduce((newest, tip) => (tip.at > newest.at ? tip : newest))
}

async function dropAfter(
  db: Queries,
  network: string,
  { position, at }: Pick<Tip, 'position' | 'at'>,
): Promise<void> {
  await db.transfer.deleteMany({ where: { network, position: { gt: position } } })
  await db.payer.deleteMany({ where: { network, firstPaidAt: { gt: new Date(at) } } })
  await db.$executeRaw`
    UPDATE watches SET read_in = 0, cursor = NULL, spans = (
      SELECT coalesce(jsonb_agg(CASE WHEN (span -> 'to')::bigint <= ${position} THEN span
        ELSE span || jsonb_build_object('to', ${position}::bigint, 'until', ${at}::bigint) END), '[]')
      FROM jsonb_array_elements(spans) AS span WHERE (span -> 'from')::bigint <= ${position})
    WHERE network = ${network}`
  await db.$executeRaw`
    UPDATE scans SET tip = NULL, state = NULL WHERE network = ${network} AND (tip -> 'position')::bigint > ${position}`
}

/**
 * Checks that the chain still has the last tip that we read up to. Final blocks should never change; if they have,
 * all that was read after the newest tip which it does have is dropped, to be read again. Says whether it was.
 */
export async function rewindIfReplaced(db: Database, network: string, scanner: Scanner): Promise<boolean> {
  const scans = await db.scan.findMany({
    where: { network, tip: { not: Prisma.DbNull } },
    select: { tip: true },
    orderBy: { runId: 'desc' },
    take: TIPS_TRIED,
  })
  const tips = scans
    .map(({ tip }) => tip as unknown as Tip)
    .sort((one, other) => other.position - one.position)
  let replaced = 0
  for (const tip of tips) {
    if (await scanner.isOnChain(tip)) break
    replaced++
  }
  if (replaced > 0)
    await db.$transaction((tx) => dropAfter(tx, network, tips[replaced] ?? { position: -1, at: 0 }))
  return replaced > 0
}
