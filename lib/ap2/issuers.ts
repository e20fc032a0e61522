import { uniqueBy } from '@/lib/core/collections'
import { UsageError } from '@/lib/core/errors'
import { cleanText } from '@/lib/core/text'
import type { Database, Queries } from '@/lib/db/client'
import { readLooseUrl, URL_DEFECTS } from '@/lib/protocols/addresses'
import { type IssuerKey, type PublicKey, thumbprintOf } from '@/lib/protocols/ap2/keys'
import { AP2, type IssuerRole } from '@/lib/protocols/ap2/policy'
import { hostOf, serviceIdOf } from '@/lib/protocols/service-id'

export interface Issuer {
  id: string
  role: IssuerRole
  keys: PublicKey[]
}

/** The origin of an address however it was pasted. A tenant keeps its path, which is all that tells it from others. */
function issuerIdOf(pasted: string): string {
  const text = pasted.trim()
  const url = readLooseUrl(text)
  if (typeof url === 'string')
    throw new UsageError(
      `An issuer is an origin, such as https://pay.example. "${cleanText(text, 80)}" ${URL_DEFECTS[url]}.`,
    )
  url.hostname = hostOf(url)
  const tenantSegments = serviceIdOf(url).split('~').length
  return url.origin + url.pathname.split('/').slice(0, tenantSegments).join('/')
}

/** Trusts these keys beside any that the issuer has, since what an older key signed must go on counting. */
export async function trustIssuer(db: Database, { role, ...given }: Issuer, now: Date): Promise<IssuerKey[]> {
  const id = issuerIdOf(given.id)
  const keys = uniqueBy(given.keys, thumbprintOf).map((jwk) => ({ role, thumbprint: thumbprintOf(jwk), jwk }))
  await db.$transaction(async (tx) => {
    // Two listings at once must not pass the limit between them.
    await tx.$executeRaw`LOCK TABLE ap2_issuers IN SHARE ROW EXCLUSIVE MODE`
    for (const { thumbprint, jwk } of keys) {
      const key = { id, role, thumbprint }
      await tx.ap2Issuer.deleteMany({ where: { ...key, removedAt: { not: null } } })
      await tx.ap2Issuer.upsert({
        where: { id_role_thumbprint: key },
        create: { ...key, jwk, listedAt: now },
        update: { jwk },
      })
    }
    if ((await tx.ap2Issuer.count({ where: { role, removedAt: null } })) > AP2.keysInRole)
      throw new UsageError(`At most ${AP2.keysInRole} keys can be trusted for ${role}. Remove some first.`)
  })
  return keys.map((key) => ({ issuer: id, ...key }))
}

/** Removes an issuer's keys, or only those that match. Gives its id, and how many went. */
export async function removeIssuer(
  db: Queries,
  { role, thumbprint, ...given }: { id: string; role?: IssuerRole; thumbprint?: string },
  now: Date,
): Promise<{ id: string; count: number }> {
  const id = issuerIdOf(given.id)
  const { count } = await db.ap2Issuer.updateMany({
    where: { id, role, thumbprint, removedAt: null },
    data: { removedAt: now },
  })
  if (count > 0) return { id, count }
  throw new UsageError(
    `${id} ${(role ?? thumbprint) === undefined ? 'is not a trusted issuer' : 'has no such key'}.`,
  )
}

/** Those that are trusted now. */
export async function loadIssuerKeys(db: Queries): Promise<(IssuerKey & { listedAt: Date })[]> {
  const rows = await db.ap2Issuer.findMany({
    where: { removedAt: null },
    omit: { removedAt: true },
    orderBy: [{ id: 'asc' }, { role: 'asc' }, { thumbprint: 'asc' }],
  })
  return rows.map(({ id, role, jwk, ...key }) => ({
    issuer: id,
    role: role as IssuerRole,
    jwk: jwk as PublicKey,
    ...key,
  }))
}
