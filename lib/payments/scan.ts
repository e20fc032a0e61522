import { BASE, SOLANA } from '@/lib/core/networks'
import type { Run } from '@/lib/core/run'
import { formatCount } from '@/lib/core/text'
import { formatTime } from '@/lib/core/time'
import { Halt } from '@/lib/core/verdicts'
import type { Conduits } from '@/lib/protocols/transfer'
import { openBaseScanner } from './base/scanner'
import { loadConduits } from './conduits'
import { reviewBusy, wantSellers } from './frontier'
import { loadSellers, type PaymentNetwork } from './market'
import { pruneTransfers } from './prune'
import { ScanRecord, type ScanRow } from './scan-record'
import type { OpenScanner } from './scanner'
import { openSolanaScanner } from './solana/scanner'
import { type PaymentContext, Stretch, type Task } from './stretch'
import { findNewestTip, isRecent, rewindIfReplaced } from './tips'
import { historyStart } from './transfers'
import { dropIdleWatches } from './watches'

const SCANNERS: Record<PaymentNetwork, OpenScanner> = { [BASE]: openBaseScanner, [SOLANA]: openSolanaScanner }
/** About four hours. Slow nodes must not keep the night's ratings from being published. */
const MOST_STRETCHES = 24

/** Why the scan ends short, null if it ends whole, or 'more' if it goes on. */
type Outcome = { problem: string | null } | 'more'

/** Drops what has expired, wants the night's sellers, and opens the scan's row. */
export async function beginScan(
  { db, config }: Pick<PaymentContext, 'db' | 'config'>,
  run: Run,
  network: PaymentNetwork,
  conduits: Conduits,
): Promise<ScanRow> {
  await pruneTransfers(db, network, { asOf: run.asOf, keptDays: config.keep.transferDays })
  return db.$transaction(async (tx) => {
    await dropIdleWatches(tx, network, historyStart(run.asOf))
    await wantSellers(tx, network, run, [...(await loadSellers(tx, network, run)).keys()], conduits)
    await reviewBusy(tx, network)
    await tx.scan.createMany({ data: { runId: run.id, network, status: 'running' }, skipDuplicates: true })
    return tx.scan.findUniqueOrThrow({ where: { runId_network: { runId: run.id, network } } })
  })
}

async function advance(context: PaymentContext, task: Task): Promise<Outcome> {
  const { db, config } = context
  const { run, network, scanner, record } = task
  await rewindIfReplaced(db, network, scanner)
  // A rewind clears the row's tip.
  await record.note(db)
  const tip = record.tip ?? (await findNewestTip(scanner, run.asOf))
  await record.note(db, { tip })

  const stretch = new Stretch(context, task, tip)
  await stretch.work()
  // The chain may have changed under us as we read.
  if (await rewindIfReplaced(db, network, scanner)) return 'more'
  if (record.calls >= config.rpcBudget)
    return {
      problem: `It spent its budget of ${formatCount(config.rpcBudget)} calls, and goes on in the next run`,
    }
  if (stretch.isOutOfTime)
    return stretch.hasAdvanced ? 'more' : { problem: record.problem ?? 'No node answered in time' }
  const stalled = `No node has a final block after ${formatTime(new Date(tip.at))}`
  return { problem: record.problem ?? (isRecent(tip, run.asOf) ? null : stalled) }
}

/** Reads a network's transfers for some minutes at most, and says whether the scan has ended. */
export async function scanSome(
  context: PaymentContext,
  run: Run,
  { network, stretchesDone }: { network: PaymentNetwork; stretchesDone: number },
  onProgress: (calls: number) => void,
): Promise<boolean> {
  const { db, config, signal } = context
  const conduits = await loadConduits(db, config)
  const row =
    (await db.scan.findUnique({ where: { runId_network: { runId: run.id, network } } })) ??
    (await beginScan(context, run, network, conduits))
  if (row.status !== 'running') return true

  const scanner = SCANNERS[network](context, conduits)
  const record = new ScanRecord(row, scanner.pool, onProgress)
  const outcome: Outcome =
    stretchesDone >= MOST_STRETCHES
      ? { problem: 'It ran out of time, and goes on in the next run' }
      : await advance(context, { run, network, scanner, conduits, record }).catch((error: unknown) => {
          signal.throwIfAborted()
          if (error instanceof Halt) return { problem: error.message }
          throw error
        })
  if (outcome === 'more') return false
  const { problem } = outcome
  await record.note(
    db,
    problem === null ? { status: 'ok' } : { status: record.tip ? 'partial' : 'failed', problem },
  )
  return true
}
