import { addDays } from '@/lib/core/time'
import { Prisma, type Queries } from '@/lib/db/client'
import { PROOF_LAPSES } from '@/lib/protocols/erc8004/proof'

export interface ProvenIdentity {
  serviceId: string
  network: string
  agentId: string
  /** The registry's `agentWallet`, in lower case. */
  wallet: string | null
}

/** A condition on a row of `identity_claims`. */
export function isProvenAt(asOf: Date): Prisma.Sql {
  return Prisma.sql`coalesce(proven_at > ${addDays(asOf, -PROOF_LAPSES.days)}, false)`
}

/** The identities whose file names an endpoint of a service, and whose service's host names them back. */
export function loadProvenIdentities(
  db: Queries,
  asOf: Date,
  serviceIds?: string[],
): Promise<ProvenIdentity[]> {
  return db.$queryRaw`
    SELECT service_id AS "serviceId", network, agent_id::text AS "agentId", wallet
    FROM identity_claims JOIN identities USING (network, agent_id)
    WHERE ${isProvenAt(asOf)} ${serviceIds ? Prisma.sql`AND service_id = ANY (${serviceIds}::text[])` : Prisma.empty}
    ORDER BY service_id, network, agent_id`
}
