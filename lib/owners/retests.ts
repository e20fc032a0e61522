import type { Slice } from '@/lib/core/collections'
import { Refusal } from '@/lib/core/errors'
import { DAY_MS, MINUTE_MS } from '@/lib/core/time'
import { spend } from '@/lib/db/allowances'
import { Prisma, type Queries } from '@/lib/db/client'
import { OWNER_LIMITS } from '@/lib/policy/owners'
import { type PublicProof, type Role, roleOf } from '@/lib/policy/proofs'
import { type ListedProbe, probeEachListed } from '@/lib/probes/probe-listed'
import type { Bureau } from '@/lib/reputation/bureau'
import { withServiceHeld } from './lock'
import { listProbedRoutes } from './routes'

const { endpointsPerRetest, retestsPerDay, retestsPerAccountPerDay } = OWNER_LIMITS

/** Stored: fields may be added, never changed. */
type RetestResult = Pick<
  ListedProbe,
  'endpointId' | 'url' | 'protocol' | 'verdict' | 'reason' | 'detail' | 'status' | 'latencyMs' | 'warnings'
>

export interface Retest {
  id: number
  at: string
  askedBy: Role
  isCounted: false
  results: RetestResult[]
}

interface Asked {
  accountId: string
  proof: PublicProof
  /** With none, the first few of the service's routes are probed. */
  endpointId?: number
}

const WITH_PROOF = { proof: true } as const

function viewOf({ id, at, proof, results }: Prisma.RetestGetPayload<{ include: typeof WITH_PROOF }>): Retest {
  return {
    id,
    at: at.toISOString(),
    askedBy: roleOf(proof),
    isCounted: false,
    results: results as RetestResult[],
  }
}

function resultOf(probe: ListedProbe): RetestResult {
  const { endpointId, url, protocol, verdict, reason, detail, status, latencyMs, warnings } = probe
  return { endpointId, url, protocol, verdict, reason, detail, status, latencyMs, warnings }
}

/** Those that have finished, newest first. */
export async function listRetests(
  db: Queries,
  serviceId: string,
  { offset, limit }: Slice,
): Promise<{ retests: Retest[]; total: number }> {
  const where = { serviceId, results: { not: Prisma.DbNull } }
  const [rows, total] = await Promise.all([
    db.retest.findMany({ where, include: WITH_PROOF, orderBy: { id: 'desc' }, skip: offset, take: limit }),
    db.retest.count({ where }),
  ])
  return { retests: rows.map(viewOf), total }
}

async function chooseRoutes(db: Queries, { proof: { subject }, endpointId }: Asked): Promise<number[]> {
  const ids = (await listProbedRoutes(db, subject))
    .map(({ id }) => id)
    .filter((id) => endpointId === undefined || id === endpointId)
  if (ids.length > 0) return ids.slice(0, endpointsPerRetest)
  const which = endpointId === undefined ? 'no endpoint' : `no endpoint ${endpointId}`
  throw new Refusal(409, 'nothing_to_test', `${subject} has ${which} that is listed and not retired.`)
}

/** Spends the allowances and records the request, or does neither. Gives the re-test's id. */
async function takeTurn(tx: Queries, { accountId, proof }: Asked, at: Date): Promise<number> {
  const serviceId = proof.subject
  const recent = await tx.retest.findFirst({
    where: { serviceId, proofId: proof.id, at: { gt: new Date(at.getTime() - MINUTE_MS) } },
  })
  if (recent) {
    const retryAfter = Math.ceil((recent.at.getTime() + MINUTE_MS - at.getTime()) / 1000)
    const message = `You asked for a re-test less than a minute ago. You can ask for another in ${retryAfter} s.`
    throw new Refusal(409, 'just_retested', message, { retestId: recent.id, retryAfter })
  }
  const daily = (of: string[], limit: number, who: string): Promise<void> =>
    spend(tx, { of, limit, perMs: DAY_MS, refusal: `${who} may ask for ${limit} re-tests a day.` }, at)
  const askers = proof.role === 'owner' ? 'owners' : 'wallet holders'
  await daily(['retests of', serviceId, proof.role], retestsPerDay, `A service's ${askers}`)
  await daily(['retests by', accountId], retestsPerAccountPerDay, 'An account')
  return (await tx.retest.create({ data: { serviceId, proofId: proof.id, at } })).id
}

/** Probes now. The results are kept apart from the evidence, so they move no figure. */
export async function retest(bureau: Bureau, asked: Asked): Promise<Retest> {
  const { db, now } = bureau
  const endpointIds = await chooseRoutes(db, asked)
  const id = await withServiceHeld(db, asked.proof.subject, (tx) => takeTurn(tx, asked, now()))
  const results = (await probeEachListed(bureau, endpointIds)).map(resultOf)
  return viewOf(await db.retest.update({ where: { id }, data: { results }, include: WITH_PROOF }))
}
