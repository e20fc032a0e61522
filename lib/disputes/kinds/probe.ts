import { Refusal } from '@/lib/core/errors'
import { endpointPath, withQuery } from '@/lib/core/paths'
import { PAGE_SIZE } from '@/lib/core/table'
import { formatDay, formatTime } from '@/lib/core/time'
import { REASONS, type Reason } from '@/lib/core/verdicts'
import type { Prisma, Queries } from '@/lib/db/client'
import { onceKey } from '@/lib/ledger/append'
import { findEntries } from '@/lib/ledger/read'
import type { TargetOf } from '@/lib/policy/targets'
import { correctedNights } from '@/lib/ratings/corrected'
import { loadDueProcess } from '@/lib/ratings/due-process'
import { describePruned, loadPruned } from '@/lib/retention/pruned'
import { RULES } from '@/lib/scoring/rules'
import { countsAgainstUptime } from '@/lib/scoring/uptime'
import { type Disputable, indisputable } from './kind'
import { voidInLedger } from './ledger'
import { probeFacts, reprobe } from './reprobe'
import { loadRecords } from './service-records'

const FAILURES = (Object.keys(REASONS) as Reason[]).filter(countsAgainstUptime)
const include = { endpoint: true, run: { select: { asOf: true } } } as const

function titleOf({ endpoint, run }: Prisma.ProbeGetPayload<{ include: typeof include }>): string {
  return `Probe of ${endpoint.url} on ${formatDay(run.asOf)}`
}

async function refuseIfPruned(
  db: Queries,
  subject: string,
  { endpointId, runId }: TargetOf<'probe'>,
): Promise<null> {
  const isOwn = await db.endpoint.count({ where: { id: endpointId, serviceId: subject } })
  const pruned = isOwn ? await loadPruned(db, endpointId) : null
  if (!pruned || runId > pruned.lastRunId) return null
  throw new Refusal(404, 'not_found', `No probe of that run is kept. ${describePruned(pruned)}`)
}

export const probe: Disputable<'probe'> = {
  heading: 'Failed probes',
  whenNone: `No probe has counted against it in the last ${RULES.uptime.window} runs.`,

  async list({ db, run, subject }, { offset, limit }) {
    const runId = { gt: run.id - RULES.uptime.window, lte: run.id }
    const rows = await db.probe.findMany({
      where: { endpoint: { serviceId: subject }, runId, reason: { in: FAILURES } },
      include,
      orderBy: [{ runId: 'desc' }, { endpointId: 'asc' }],
      skip: offset,
      take: limit,
    })
    return rows.map((row) => ({
      target: { kind: 'probe', endpointId: row.endpointId, runId: row.runId },
      title: titleOf(row),
      note: REASONS[row.reason as Reason].text,
    }))
  },

  async examine({ db, run, subject }, target) {
    const { endpointId, runId } = target
    const where = { endpointId, runId, endpoint: { serviceId: subject } }
    const row = runId <= run.id && (await db.probe.findFirst({ where, include }))
    if (!row) return refuseIfPruned(db, subject, target)
    const newer = await db.probe.count({ where: { endpointId, runId: { gt: runId, lte: run.id } } })
    const page = newer < PAGE_SIZE ? undefined : Math.floor(newer / PAGE_SIZE) + 1
    return {
      exhibit: {
        title: titleOf(row),
        href: `${withQuery(endpointPath(endpointId), { page })}#probes`,
        facts: [['Run', formatTime(row.run.asOf)], ...probeFacts(row)],
      },
      objection:
        !countsAgainstUptime(row.reason as Reason) &&
        indisputable('This probe does not count against uptime, so there is nothing to correct.'),
      reliefFor: () => ({
        remedy: target,
        effect: 'The probe is left out of uptime. It does not become a success.',
      }),
    }
  },

  remeasure: (bureau, { remedy }) => reprobe(bureau, remedy.endpointId),

  /** The night's fact goes too, unless the night would have failed without this probe. */
  async enact(ledger, subject, { runId }, now) {
    const { tx } = ledger
    const [fact] = await findEntries(tx, [onceKey('nightly', runId, subject)])
    if (fact?.action !== 'fact' || fact.detail.transport === 'OK') return []
    const records = await loadRecords(tx, { id: runId, asOf: new Date(fact.detail.ended_at) }, subject)
    const night = correctedNights(records, (await loadDueProcess(tx, [subject]))(subject)).at(-1)
    if (night?.run === runId && night.outcome === 'down') return []
    return voidInLedger(ledger, { seq: fact.seq, reason: 'wrong_interaction' }, now)
  },
}
