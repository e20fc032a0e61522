import { z } from 'zod'
import { findReaudit, requestReaudit } from '@/lib/audits/reaudit'
import { findReport, type StoredReport } from '@/lib/audits/stored'
import { Refusal } from '@/lib/core/errors'
import type { Queries } from '@/lib/db/client'
import { JOB_STATES } from '@/lib/policy/audits'
import type { AccountHandler, OpenHandler } from '../accounts/route'
import { derived, measured } from '../labels'
import { envelope } from '../respond'
import { requireAudit } from './reading'

export const reauditSchema = z.object({
  state: measured(z.enum(JOB_STATES), 'How the job stands.'),
  contentHash: derived(z.string(), 'Of the content that it audits.'),
  queuedAt: measured(z.iso.datetime(), 'When that content was fetched.'),
  auditId: measured(z.int().nullable(), 'The new report, once the job is done.'),
  problem: measured(z.string().nullable(), 'Why it failed, if it did.'),
})

function requireReport(db: Queries, given: string): Promise<StoredReport> {
  return requireAudit(given, (id) => findReport(db, id))
}

async function standing(db: Queries, { dossierId }: StoredReport, status: number): Promise<Response> {
  const reaudit = await findReaudit(db, dossierId)
  if (!reaudit) throw new Refusal(404, 'no_reaudit', 'No author has asked for this to be audited again.')
  return envelope(reauditSchema, reaudit, { status })
}

export const postReaudit: AccountHandler<{ id: string }> = async ({ bureau, account, params }) => {
  const stored = await requireReport(bureau.db, params.id)
  await requestReaudit(bureau, stored, account.id)
  return standing(bureau.db, stored, 202)
}

export const getReaudit: OpenHandler<{ id: string }> = async ({ bureau: { db }, params }) =>
  standing(db, await requireReport(db, params.id), 200)
