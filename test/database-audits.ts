import { analyse } from '@/lib/analyser/analyse'
import type { Content } from '@/lib/analyser/content'
import { scopeOf } from '@/lib/analyser/identity'
import { storeContent } from '@/lib/audits/contents'
import { openIndexDossier } from '@/lib/audits/dossiers'
import { issueAudit } from '@/lib/audits/issue'
import { workOnJob } from '@/lib/audits/jobs'
import { queueAudit } from '@/lib/audits/queue'
import { BASE } from '@/lib/core/networks'
import type { AuditCause, AuditPayment, AuditSource } from '@/lib/policy/audits'
import type { Bureau } from '@/lib/reputation/bureau'

export const TEST_REPOSITORY = 'github.com/acme/skills'

export const TEST_SOURCE = {
  kind: 'github',
  repository: TEST_REPOSITORY,
  path: '',
  ref: null,
  commit: 'c0'.repeat(20),
} satisfies AuditSource

export const TEST_PAYMENT: AuditPayment = {
  network: BASE,
  payer: `0x${'b1'.repeat(20)}`,
  transaction: `0x${'7a'.repeat(32)}`,
  amount: '5000000',
}

interface Options {
  source?: AuditSource
  /** `index` takes an MCP source. */
  cause?: AuditCause
  paidBy?: AuditPayment
  orderId?: string
}

/** Gives the job's id. */
export async function queueTestAudit(
  { db, now }: Bureau,
  content: Content,
  options: Options = {},
): Promise<number> {
  const { source = TEST_SOURCE, cause = 'commission', paidBy = TEST_PAYMENT, orderId } = options
  const contentHash = await storeContent(db, content, now())
  await queueAudit(db, { source, contentHash, scope: await scopeOf(content), cause, paidBy, orderId }, now())
  return (await db.auditJob.findFirstOrThrow({ where: { contentHash }, orderBy: { id: 'desc' } })).id
}

/** Analyses, signs and stores it as a job or a run would. Gives the audit's id. */
export async function issueTestAudit(
  bureau: Bureau,
  content: Content,
  options: Options = {},
): Promise<number> {
  const { source, cause } = options
  if (cause === 'index') {
    if (source?.kind !== 'mcp') throw new Error('An audit of the index needs an MCP source')
    await storeContent(bureau.db, content, bureau.now())
    const dossierId = await openIndexDossier(bureau.db, source)
    return issueAudit(bureau, { dossierId, source, cause, paidBy: null, analysis: await analyse(content) })
  }
  const id = await queueTestAudit(bureau, content, options)
  await workOnJob(bureau, id)
  const { auditId } = await bureau.db.auditJob.findUniqueOrThrow({ where: { id } })
  if (auditId === null) throw new Error('The job issued no report')
  return auditId
}
