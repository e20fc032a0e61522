import { publicProof } from '@/lib/accounts/standing'
import { groupBy, type Slice } from '@/lib/core/collections'
import type { Database, Prisma } from '@/lib/db/client'
import { type CaseSummary, summaryOf } from '@/lib/disputes/read'
import { isRepository, type PublicProof } from '@/lib/policy/proofs'
import type { Rating } from '@/lib/scoring/rating'
import type { Edition } from './edition'

export interface ClaimedService {
  id: string
  name: string
  /** Null until a published run has rated it. */
  rating: Rating | null
  /** Verified or lapsed, with those that give control first. */
  proofs: PublicProof[]
}

interface ProofPage {
  proofs: PublicProof[]
  total: number
}

/** An account, with the services and repositories of which it holds a verified proof. */
interface Holder {
  accountId: string
  subjects: string[]
}

export async function loadHolder(db: Database, accountId: string): Promise<Holder> {
  const held = await db.proof.groupBy({
    by: 'subject',
    where: { accountId, state: 'verified' },
    orderBy: { subject: 'asc' },
  })
  return { accountId, subjects: held.map(({ subject }) => subject) }
}

export async function listClaimedServices(
  db: Database,
  edition: Edition | null,
  { accountId, subjects }: Holder,
  { offset, limit }: Slice,
): Promise<{ services: ClaimedService[]; total: number }> {
  const all = subjects.filter((subject) => !isRepository(subject))
  const ids = all.slice(offset, offset + limit)
  const [proofs, ratings] = await Promise.all([
    db.proof.findMany({
      where: { accountId, subject: { in: ids }, state: { in: ['verified', 'lapsed'] } },
      orderBy: [{ kind: 'asc' }, { id: 'asc' }],
    }),
    edition &&
      db.serviceRating.findMany({
        where: { runId: edition.id, serviceId: { in: ids } },
        select: { serviceId: true, name: true, rating: true },
      }),
  ])
  const proofsOf = groupBy(proofs.map(publicProof), ({ subject }) => subject)
  const services = ids.map((id) => {
    const rated = ratings?.find(({ serviceId }) => serviceId === id)
    const rating = (rated?.rating ?? null) as Rating | null
    return { id, name: rated?.name ?? id, rating, proofs: proofsOf.get(id) ?? [] }
  })
  return { services, total: all.length }
}

async function listProofs(db: Database, where: Prisma.ProofWhereInput, slice: Slice): Promise<ProofPage> {
  const [rows, total] = await Promise.all([
    db.proof.findMany({ where, orderBy: { id: 'desc' }, skip: slice.offset, take: slice.limit }),
    db.proof.count({ where }),
  ])
  return { proofs: rows.map(publicProof), total }
}

export function listUnprovenClaims(db: Database, accountId: string, slice: Slice): Promise<ProofPage> {
  return listProofs(db, { accountId, state: { in: ['pending', 'lapsed'] } }, slice)
}

export function listRepositories(db: Database, accountId: string, slice: Slice): Promise<ProofPage> {
  return listProofs(db, { accountId, state: 'verified', subject: { contains: '/' } }, slice)
}

/** Those that an account opened and those on what it holds: first the ones that wait, and then the newest. */
export async function listOwnCases(
  db: Database,
  { accountId, subjects }: Holder,
  { offset, limit }: Slice,
  now: Date,
): Promise<{ cases: CaseSummary[]; total: number }> {
  const where = { OR: [{ accountId }, { subject: { in: subjects } }] }
  const [rows, total] = await Promise.all([
    db.case.findMany({
      where,
      orderBy: [{ isWaiting: { sort: 'asc', nulls: 'last' } }, { id: 'desc' }],
      skip: offset,
      take: limit,
    }),
    db.case.count({ where }),
  ])
  return { cases: rows.map((row) => summaryOf(row, now)), total }
}
