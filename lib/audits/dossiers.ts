import { digestOf } from '@/lib/core/digest'
import type { Prisma, Queries } from '@/lib/db/client'
import { lockName } from '@/lib/db/named-lock'
import { type AuditPayment, type AuditSource, type Pinned, subjectOf } from '@/lib/policy/audits'

export type Dossier = Prisma.DossierGetPayload<object>

/** A branch, a tag or a commit has a dossier of its own, so that it never supersedes the default branch. */
function identityOf({ source, scope }: Pinned, paidBy: AuditPayment | null): unknown[] {
  if (source.kind === 'github') return [source.repository, source.path, source.ref]
  if (source.kind === 'mcp') return [source.endpointId]
  return [paidBy?.payer ?? null, scope.kind, [...new Set(scope.names)].sort()]
}

async function open(
  db: Queries,
  key: string,
  source: AuditSource,
  endpointId: number | null,
): Promise<number> {
  const subject = subjectOf(source)
  await db.dossier.createMany({ data: { key, subject, endpointId }, skipDuplicates: true })
  const dossier = await db.dossier.findUniqueOrThrow({ where: { key } })
  // An endpoint's service changes with the list of shared hosts.
  if (dossier.subject !== subject) await db.dossier.update({ where: { key }, data: { subject } })
  return dossier.id
}

export function openDossier(db: Queries, pinned: Pinned, paidBy: AuditPayment | null): Promise<number> {
  const key = `${pinned.source.kind}:${digestOf(JSON.stringify(identityOf(pinned, paidBy)))}`
  return open(db, key, pinned.source, null)
}

/** The dossier of an endpoint's free audits. */
export function openIndexDossier(
  db: Queries,
  source: Extract<AuditSource, { kind: 'mcp' }>,
): Promise<number> {
  return open(db, `index:${source.endpointId}`, source, source.endpointId)
}

/** Holds the dossier until the transaction ends. */
export async function lockDossier(tx: Queries, id: number): Promise<Dossier> {
  await lockName(tx, `dossier ${id}`)
  return tx.dossier.findUniqueOrThrow({ where: { id } })
}
