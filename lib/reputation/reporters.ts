import { Refusal, UsageError } from '@/lib/core/errors'
import { cleanText } from '@/lib/core/text'
import { type Database, Prisma, type Queries } from '@/lib/db/client'
import { readLooseUrl, URL_DEFECTS } from '@/lib/protocols/addresses'
import { isPublishedTestKey, normalKey } from '@/lib/protocols/reputation/keys'
import { hostOf } from '@/lib/protocols/service-id'

/** A witness that the operator trusts. */
export interface Reporter {
  /** An origin. */
  id: string
  key: string
  listedAt: Date
}

/** The origin of an address however it was pasted: with a path, in capitals, or with no scheme. */
function originOf(pasted: string): string {
  const text = pasted.trim()
  const url = readLooseUrl(text)
  if (typeof url === 'string')
    throw new UsageError(
      `A reporter is an origin, such as https://gateway.example. "${cleanText(text, 80)}" ${URL_DEFECTS[url]}.`,
    )
  url.hostname = hostOf(url)
  return url.origin
}

/** Lists a reporter and pins its key, in place of any that it had. */
export async function listReporter(
  db: Database,
  given: { id: string; key: string },
  now: Date,
): Promise<Reporter> {
  const [id, key] = [originOf(given.id), normalKey(given.key.trim())]
  if (!key)
    throw new UsageError("A reporter's key is an Ed25519 public key in base64 or base58, or an EVM address.")
  if (isPublishedTestKey(key))
    throw new UsageError("That key is from the standard's test vectors, so anyone can sign with it.")
  return db.$transaction(async (tx) => {
    // Two listings at once must not leave a reporter with two keys.
    await tx.$executeRaw`LOCK TABLE reporters IN SHARE ROW EXCLUSIVE MODE`
    await tx.reporter.updateMany({
      where: { id, key: { not: key }, removedAt: null },
      data: { removedAt: now },
    })
    await tx.reporter.updateMany({
      where: { id, key, removedAt: { not: null } },
      data: { listedAt: now, removedAt: null },
    })
    await tx.reporter.createMany({ data: [{ id, key, listedAt: now }], skipDuplicates: true })
    return tx.reporter.findUniqueOrThrow({ where: { id_key: { id, key } }, omit: { removedAt: true } })
  })
}

/** Gives its origin. What it has reported stays in the ledger. */
export async function removeReporter(db: Queries, pasted: string, now: Date): Promise<string> {
  const id = originOf(pasted)
  const { count } = await db.reporter.updateMany({ where: { id, removedAt: null }, data: { removedAt: now } })
  if (count === 0) throw new UsageError(`${id} is not a listed reporter.`)
  return id
}

/** Those that are listed now. */
export function loadReporters(db: Queries): Promise<Reporter[]> {
  return db.reporter.findMany({
    where: { removedAt: null },
    omit: { removedAt: true },
    orderBy: { id: 'asc' },
  })
}

/** A subquery for the origins that were listed at a time, with whichever key. */
export function reportersListedAt(time: Date): Prisma.Sql {
  return Prisma.sql`(
    SELECT id FROM reporters WHERE listed_at <= ${time} AND (removed_at IS NULL OR removed_at > ${time}))`
}

export async function requireListed(db: Queries, id: string, key: string): Promise<void> {
  const listed = await db.reporter.findFirst({ where: { id, removedAt: null } })
  if (!listed)
    throw new Refusal(
      403,
      'unlisted_reporter',
      `${id} is not one of this bureau's reporters. Its operator lists them.`,
    )
  if (listed.key !== normalKey(key))
    throw new Refusal(403, 'unlisted_key', `This is not the key that the bureau has listed for ${id}.`)
}
