import { Refusal } from '@/lib/core/errors'
import { PAGE_SIZE } from '@/lib/core/table'
import type { Protocol } from '@/lib/core/verdicts'
import type { Prisma, Queries } from '@/lib/db/client'
import type { PublicProof } from '@/lib/policy/proofs'
import type { Bureau } from '@/lib/reputation/bureau'
import { withServiceHeld } from './lock'
import { listProbedRoutes } from './routes'

export interface Retirement {
  endpointId: number
  url: string
  protocol: Protocol
  note: string
  retiredAt: string
}

const WITH_ENDPOINT = { endpoint: true } as const

function viewOf(row: Prisma.RetirementGetPayload<{ include: typeof WITH_ENDPOINT }>): Retirement {
  const { endpointId, endpoint, note, retiredAt } = row
  const protocol = endpoint.protocol as Protocol
  return { endpointId, url: endpoint.url, protocol, note, retiredAt: retiredAt.toISOString() }
}

/** The latest that are in force. */
export async function listRetirements(
  db: Queries,
  serviceId: string,
): Promise<{ retirements: Retirement[]; total: number }> {
  const where = { isInForce: true, endpoint: { serviceId } }
  const [rows, total] = await Promise.all([
    db.retirement.findMany({ where, include: WITH_ENDPOINT, orderBy: { id: 'desc' }, take: PAGE_SIZE }),
    db.retirement.count({ where }),
  ])
  return { retirements: rows.map(viewOf), total }
}

/** A service that could retire all that fails would keep its uptime while it served nothing. */
async function requireRetirable(db: Queries, serviceId: string, endpointId: number): Promise<void> {
  const routes = await listProbedRoutes(db, serviceId)
  if (!routes.some(({ id }) => id === endpointId))
    throw new Refusal(409, 'not_listed', 'No source lists this route any more, so it is already not probed.')
  if (routes.some(({ id, isWorking, isRetired }) => isWorking && !isRetired && id !== endpointId)) return
  throw new Refusal(
    409,
    'no_working_route',
    `A route can be retired only while ${serviceId} keeps another that is listed, is not retired, and confirmed in its latest counted probe. To opt out of probing, disallow AssayBot in robots.txt.`,
  )
}

/** Retiring a route that is retired already changes only its note. */
export function retire(
  { db, now }: Bureau,
  proof: PublicProof,
  endpointId: number,
  note: string,
): Promise<Retirement> {
  return withServiceHeld(db, proof.subject, async (tx) => {
    const inForce = { endpointId, isInForce: true }
    if ((await tx.retirement.count({ where: inForce })) === 0)
      await requireRetirable(tx, proof.subject, endpointId)
    const stated = { note, proofId: proof.id }
    const row = await tx.retirement.upsert({
      where: { endpointId_isInForce: inForce },
      create: { ...inForce, ...stated, retiredAt: now() },
      update: stated,
      include: WITH_ENDPOINT,
    })
    return viewOf(row)
  })
}

export async function restore({ db, now }: Bureau, proof: PublicProof, endpointId: number): Promise<void> {
  await withServiceHeld(db, proof.subject, (tx) =>
    tx.retirement.updateMany({
      where: { endpointId, isInForce: true },
      data: { isInForce: null, restoredAt: now() },
    }),
  )
}
