import type { Slice } from '@/lib/core/collections'
import { type AuditList, listAudits } from './list'
import { type AuditSummary, type Reader, selectAudits, summarise } from './summary'
import { loadToolChanges, type ToolChanges } from './tool-changes'

/** The latest free audit of one endpoint's tool list. */
export interface ToolAudit {
  endpointId: number
  url: string
  audit: AuditSummary
  /** Since the last audit of a different list. Null if it has never changed. */
  changes: ToolChanges | null
}

export interface ServiceAudits {
  free: { toolLists: ToolAudit[]; total: number }
  commissioned: AuditList
}

/** Those of a service, or of one of its endpoints, newest first. */
export async function listToolAudits(
  reader: Reader,
  of: { service: string; endpointId?: number },
  { offset, limit }: Slice,
): Promise<ServiceAudits['free']> {
  const { db } = reader
  // By endpoint, since a change to the list of shared hosts moves endpoints between services.
  const found = await db.$queryRaw<{ id: number; url: string; endpointId: number }[]>`
    SELECT latest_id AS id, url, endpoint_id AS "endpointId" FROM endpoints JOIN dossiers ON endpoint_id = endpoints.id
    WHERE service_id = ${of.service} AND latest_id IS NOT NULL
      AND (${of.endpointId === undefined} OR endpoint_id = ${of.endpointId ?? 0})
    ORDER BY latest_id DESC`
  const page = found.slice(offset, offset + limit)
  const rows = await selectAudits(
    reader,
    page.map(({ id }) => id),
  )
  const toolLists: ToolAudit[] = []
  // One at a time, since each holds two whole lists in memory.
  for (const [index, audit] of (await summarise(reader, rows)).entries()) {
    const { url, endpointId } = page[index] as (typeof page)[number]
    const earlier = await db.audit.findFirst({
      where: {
        dossierId: rows[index]?.dossierId,
        id: { lt: audit.id },
        contentHash: { not: audit.contentHash },
      },
      select: { id: true, contentHash: true },
      orderBy: { id: 'desc' },
    })
    const changes = earlier && (await loadToolChanges(db, earlier, audit.contentHash))
    toolLists.push({ endpointId, url, audit, changes })
  }
  return { toolLists, total: found.length }
}

export async function listServiceAudits(
  reader: Reader,
  service: string,
  slice: Slice,
): Promise<ServiceAudits> {
  const [free, commissioned] = await Promise.all([
    listToolAudits(reader, { service }, slice),
    listAudits(reader, { subjects: [service], kinds: ['server'] }, slice),
  ])
  return { free, commissioned }
}
