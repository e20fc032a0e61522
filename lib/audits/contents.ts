import type { Content } from '@/lib/analyser/content'
import { hashContent } from '@/lib/analyser/identity'
import { packContent, unpackContent } from '@/lib/analyser/pack'
import { sum } from '@/lib/core/collections'
import { AssayError } from '@/lib/core/errors'
import { addDays } from '@/lib/core/time'
import { Prisma, type Queries } from '@/lib/db/client'

const KEPT_DAYS = 7

/** Asks for stored content to be kept a while longer, and says whether it is there. */
export async function keepContent(db: Queries, hash: string, now: Date): Promise<boolean> {
  const kept = await db.$executeRaw`
    UPDATE contents SET pinned_at = greatest(pinned_at, ${now}) WHERE hash = ${hash}`
  return kept > 0
}

interface Packed {
  hash: string
  content: Content
  packed: Uint8Array
}

async function insertContents(db: Queries, contents: Packed[], now: Date): Promise<void> {
  const rows = contents.map(({ hash, content, packed }) => {
    const size = sum([...content.files.values()].map(({ length }) => length))
    return Prisma.sql`(${hash}::text, ${packed}::bytea, ${size}::int)`
  })
  await db.$executeRaw`
    INSERT INTO contents (hash, packed, size, pinned_at)
    SELECT *, ${now} FROM (VALUES ${Prisma.join(rows)}) AS fresh ORDER BY 1 ON CONFLICT DO NOTHING`
}

/** Is told how many bytes new content will take, and may refuse them. */
export type Admit = (bytes: number) => Promise<void>

/** Gives its hash. */
export async function storeContent(db: Queries, content: Content, now: Date, admit?: Admit): Promise<string> {
  const hash = hashContent(content)
  if (!(await keepContent(db, hash, now))) {
    const packed = await packContent(content)
    await admit?.(packed.length)
    await insertContents(db, [{ hash, packed, content }], now)
  }
  return hash
}

/** The same for many, in two statements. */
export async function storeContents(db: Queries, contents: Content[], now: Date): Promise<void> {
  const byHash = new Map(contents.map((content) => [hashContent(content), content]))
  // In one order, so that two writers cannot deadlock.
  const kept = await db.$queryRaw<{ hash: string }[]>`
    UPDATE contents SET pinned_at = greatest(pinned_at, ${now}) WHERE hash IN (
      SELECT hash FROM contents WHERE hash = ANY (${[...byHash.keys()]}::text[]) ORDER BY hash FOR NO KEY UPDATE)
    RETURNING hash`
  for (const { hash } of kept) byHash.delete(hash)
  const fresh = [...byHash].map(async ([hash, content]) => ({
    hash,
    content,
    packed: await packContent(content),
  }))
  if (fresh.length > 0) await insertContents(db, await Promise.all(fresh), now)
}

export async function loadContent(db: Queries, hash: string): Promise<Content> {
  const row = await db.content.findUnique({ where: { hash } })
  if (!row) throw new AssayError(`The content ${hash} is not stored.`)
  return unpackContent(row.packed)
}

/** Deletes what no audit, job or live order refers to, and nothing has lately asked for. Gives how many. */
export function forgetContents(db: Queries, now: Date): Promise<number> {
  return db.$executeRaw`
    DELETE FROM contents WHERE pinned_at < ${addDays(now, -KEPT_DAYS)}
      AND NOT EXISTS (SELECT FROM audits WHERE content_hash = contents.hash)
      AND NOT EXISTS (SELECT FROM audit_jobs WHERE content_hash = contents.hash)
      AND NOT EXISTS (SELECT FROM orders WHERE content_hash = contents.hash AND closed_at IS NULL)`
}
