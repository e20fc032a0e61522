import { Refusal } from '@/lib/core/errors'
import type { Queries } from '@/lib/db/client'
import { isServiceId } from '@/lib/protocols/service-id'

/** The subject that an id names: one in the ledger, or a listed service that no run has reached yet. */
export async function requireSubject(db: Queries, given: string): Promise<string> {
  // A host is the same in any case. A tenant's name is not.
  const id = given.replace(/^[^~]+/, (host) => host.toLowerCase())
  const isKnown =
    isServiceId(id) &&
    ((await db.subject.findUnique({ where: { id }, select: { id: true } })) ??
      (await db.endpoint.findFirst({ where: { serviceId: id }, select: { id: true } })))
  if (!isKnown) throw new Refusal(404, 'not_found', 'The bureau knows no agent by this id.')
  return id
}
