import type { Slice } from '@/lib/core/collections'
import type { Config } from '@/lib/core/config'
import type { Run } from '@/lib/core/run'
import { type Database, LOCKS, type Prisma, type Queries } from '@/lib/db/client'
import type { Position } from '@/lib/protocols/reputation/entries'
import { sealed } from '@/lib/protocols/reputation/envelope'
import { bureauSigner } from '@/lib/signing/bureau-keys'
import { HashesDigest, type Head, headDigest, LEDGER_HEAD, type SignedHead } from './head-format'
import { readHead } from './read'

const HASHES_PER_READ = 5000

/** The hashes of the entries from `first` to `last`, a page at a time. */
export async function* readHashes(db: Queries, first: number, last: number): AsyncGenerator<Position[]> {
  for (let from = first; from <= last; ) {
    const page = await db.$queryRaw<Position[]>`
      SELECT seq::float8, entry_hash FROM ledger WHERE ledger.seq BETWEEN ${from} AND ${last}
      ORDER BY ledger.seq LIMIT ${HASHES_PER_READ}`
    const end = page.at(-1)
    if (!end) return
    yield page
    from = end.seq + 1
  }
}

/** Oldest first. */
export async function listHeads(db: Queries, slice?: Slice): Promise<SignedHead[]> {
  const rows = await db.ledgerHead.findMany({
    orderBy: { runId: 'asc' },
    skip: slice?.offset,
    take: slice?.limit,
  })
  return rows.map(({ envelope }) => envelope as unknown as SignedHead)
}

/** Signs the chain as it stands, once for a run. Writers need not wait, since what they have written cannot change. */
export async function signHead(db: Database, config: Config, run: Pick<Run, 'id'>): Promise<void> {
  const signer = await bureauSigner(db, config)
  await db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(${LOCKS.ledgerHeads})`
    const last = await tx.ledgerHead.findFirst({ orderBy: { runId: 'desc' } })
    if (last && last.runId >= run.id) return

    const previous = (last?.envelope as unknown as SignedHead | undefined)?.ledger_head
    const position = await readHead(tx)
    const hashes = new HashesDigest()
    for await (const page of readHashes(tx, (previous?.seq ?? 0) + 1, position.seq))
      for (const { entry_hash } of page) hashes.add(entry_hash)

    const head: Head = {
      bureau: config.publicUrl,
      run: run.id,
      ...position,
      // The real time even for a backdated run, since the head says when these entries were known to exist.
      issued_at: new Date().toISOString(),
      prev_head: previous ? headDigest(previous) : null,
      hashes_digest: hashes.finish(),
    }
    const envelope = (await sealed(signer, LEDGER_HEAD, head)) as unknown as Prisma.InputJsonObject
    await tx.ledgerHead.create({ data: { runId: run.id, seq: head.seq, envelope } })
  })
}
