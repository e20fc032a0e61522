import { Refusal } from '@/lib/core/errors'
import type { Queries } from '@/lib/db/client'
import { foldServiceId, isServiceId } from '@/lib/protocols/service-id'

export function unknownSubject(): Refusal {
  return new Refusal(404, 'not_found', 'The bureau knows no agent by this id.')
}

/** Whether the public may know of a subject: from more than stops, or as a listed service that no run has reached. */
export async function isKnown(db: Queries, id: string): Promise<boolean> {
  if (!isServiceId(id)) return false
  const found =
    (await db.subject.findUnique({ where: { id, knownSince: { not: null } }, select: { id: true } })) ??
    (await db.endpoint.findFirst({ where: { serviceId: id }, select: { id: true } }))
  return found !== null
}

/** The subject that an id names. */
export async function requireSubject(db: Queries, given: string): Promise<string> {
  const id = foldServiceId(given)
  if (!(await isKnown(db, id))) throw unknownSubject()
  return id
}
