import type { Database } from '@/lib/db/client'
import type { Remedy } from '@/lib/policy/cases'
import { spellTarget } from '@/lib/policy/targets'

const at = new Date(0)

/** Writes a case past the routes. Gives its id. */
export async function writeCase(db: Database, subject: string, remedy: Remedy, state: string) {
  const kind = remedy.kind === 'payment' ? 'complaint' : 'dispute'
  const data = { kind, subject, target: spellTarget(remedy), accountId: '', exhibit: {}, remedy, state }
  return (await db.case.create({ data: { ...data, openedAt: at, dueAt: at } })).id
}

async function append(db: Database, caseId: number, isReversal: boolean) {
  const { subject, target, remedy } = await db.case.findUniqueOrThrow({ where: { id: caseId } })
  await db.correction.create({ data: { caseId, subject, target, remedy, isReversal, summary: '', at } })
  return caseId
}

export async function correct(db: Database, subject: string, remedy: Remedy) {
  return append(db, await writeCase(db, subject, remedy, 'upheld'), false)
}

export function reverse(db: Database, caseId: number) {
  return append(db, caseId, true)
}
