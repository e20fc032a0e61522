import { once } from 'node:events'
import { log } from '@/lib/core/log'
import { Halt } from '@/lib/core/verdicts'
import type { Remedy } from '@/lib/policy/cases'
import type { Bureau } from '@/lib/reputation/bureau'
import { disputable, latestRun } from './exhibits'
import type { Exhibit, Remeasurement } from './kinds/kind'
import { reprobe } from './kinds/reprobe'
import { ASSAY, addEvent } from './records'

/** A probe is several requests, and one that times out is tried twice. */
const TIMEOUTS_ALLOWED = 4

interface Measurable {
  id: number
  subject: string
  exhibit: Exhibit
  remedy: Remedy
}

async function measure(
  bureau: Bureau,
  { subject, exhibit, remedy }: Measurable,
  signal: AbortSignal,
): Promise<Remeasurement> {
  if (remedy.kind === 'payment') return reprobe(bureau, exhibit.endpointId)
  const run = await latestRun(bureau.db)
  return disputable(remedy.kind).remeasure(bureau, { run, subject, exhibit, remedy, signal })
}

function failure(why: string): Remeasurement {
  return { text: 'It could not be measured again. That counts for neither side.', facts: [['Cause', why]] }
}

function explain(error: unknown): Remeasurement {
  if (error instanceof Halt) return failure(error.message)
  log.error('A disputed measurement could not be repeated', { event: 'remeasure.failed', error })
  return failure('Something failed on our side.')
}

/** Measures a case's target again, and adds what that found to its timeline, or why it found nothing. */
export async function remeasure(bureau: Bureau, measurable: Measurable): Promise<void> {
  const limitMs = bureau.config.timeoutMs * TIMEOUTS_ALLOWED
  const signal = AbortSignal.timeout(limitMs)
  const tooSlow = once(signal, 'abort').then(() => failure(`It took more than ${limitMs / 1000} s.`))
  const measured = measure(bureau, measurable, signal).catch((error) =>
    signal.aborted ? tooSlow : explain(error),
  )
  const { text, facts } = await Promise.race([measured, tooSlow])
  const event = { type: 'remeasured', accountId: null, party: ASSAY, text, detail: { facts } } as const
  await bureau.db.$transaction((tx) => addEvent(tx, measurable.id, { ...event, at: bureau.now() }))
}
