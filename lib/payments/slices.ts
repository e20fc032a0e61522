import { DAY_MS, startOfDay } from '@/lib/core/time'
import { type Database, Prisma, type Queries } from '@/lib/db/client'

const TRANSFERS_PER_SLICE = 100_000

/** Some whole UTC days of a network's transfers. */
export interface Days {
  /** Null for the first slice. */
  from: Date | null
  /** A condition on a row of `transfers`. */
  holds: Prisma.Sql
}

/** Cuts a network's transfers into slices, oldest first. Each ends with the day on which it reaches the size. */
export async function* slicesOf(
  db: Queries,
  network: string,
  size = TRANSFERS_PER_SLICE,
): AsyncGenerator<Days> {
  let from: Date | null = null
  do {
    const onward: Prisma.Sql = Prisma.sql`network = ${network} AND at >= coalesce(${from}::timestamptz, '-infinity')`
    const [last]: { at: Date }[] = await db.$queryRaw`
      SELECT at FROM transfers WHERE ${onward} ORDER BY at OFFSET ${size - 1} LIMIT 1`
    const to: Date | null = last ? startOfDay(last.at.getTime() + DAY_MS) : null
    yield { from, holds: to ? Prisma.sql`${onward} AND at < ${to}` : onward }
    from = to
  } while (from)
}

/** Runs a statement with the memory to sort or group a slice's transfers, or a month's payers, without the disk. */
export function withRoom<Result>(db: Database, work: (tx: Queries) => Promise<Result>): Promise<Result> {
  return db.$transaction(async (tx) => {
    await tx.$executeRaw`SET LOCAL work_mem = '160MB'`
    return work(tx)
  })
}
