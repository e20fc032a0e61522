import { UsageError } from '@/lib/core/errors'
import { formatCount, plural } from '@/lib/core/text'
import { formatTime } from '@/lib/core/time'
import { Fault, type HeadsResult } from '@/lib/ledger/head-audit'
import { digest } from '@/lib/protocols/reputation/fields'

const PROGRESS_EVERY = 500_000

export interface Findings extends HeadsResult {
  checked: string[]
  unchecked: string[]
}

export function readKeptHead(given: string | undefined): string | undefined {
  if (given === undefined || digest.safeParse(given).success) return given
  throw new UsageError('--head takes a digest as an audit prints it: sha256: and 64 hexadecimal digits.')
}

export function auditProgress(): (entries: number) => void {
  let printed = 0
  return (entries) => {
    if (entries - printed < PROGRESS_EVERY) return
    printed = entries
    console.error(`Checked ${plural(entries, 'entry', 'entries')}`)
  }
}

function describe({ checked, unchecked, kids, latest }: Findings): string {
  const section = (label: string, lines: string[]): string[] =>
    lines.map((line, index) => `  ${(index === 0 ? label : '').padEnd(13)}${line}`)
  const head = latest && [
    latest.digest,
    `run ${latest.head.run}, entry ${formatCount(latest.head.seq)}, signed ${formatTime(latest.head.issued_at)}`,
  ]
  return [
    'The audit found nothing wrong.',
    ...section('Checked', checked),
    ...section('Not checked', unchecked),
    ...section('Latest head', head ?? []),
    ...section('Signed by', kids.length > 0 ? [kids.join(', ')] : []),
  ].join('\n')
}

/** A fault is the audit's result, so it goes to standard output. */
export async function printAudit(audit: () => Promise<Findings>): Promise<void> {
  try {
    console.log(describe(await audit()))
  } catch (error) {
    if (!(error instanceof Fault)) throw error
    console.log(`The audit failed at ${error.message}`)
    process.exitCode = 1
  }
}
