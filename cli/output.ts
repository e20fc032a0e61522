// Brings what other people's code prints into the log, so that in JSON every line is JSON and none has a secret.
import type { ChildProcess } from 'node:child_process'
import { format, stripVTControlCharacters } from 'node:util'
import { isObject, parseJson } from '@/lib/core/json'
import { isLogged, type LogLevel, log, logOutput, logsJson } from '@/lib/core/log'
import { withoutSecrets } from '@/lib/core/log-secrets'

const MAX_LINE = 1024 * 1024
const RECORD_START = '{"time":'

function logPrinted(level: LogLevel, printed: unknown[]): void {
  if (!logsJson()) {
    if (isLogged(level)) logOutput.write(withoutSecrets(format(...printed)))
    return
  }
  const error = printed.find((part) => part instanceof Error)
  const words = stripVTControlCharacters(
    format(...printed.map((part) => (part === error ? error?.message : part))),
  )
  if (words.trim() || error) log[level](words, { event: 'console', error })
}

/** Node's warnings come through `console.error` too. `console.log` is left for results. */
export function captureConsole(): void {
  logOutput.write = console.error.bind(console)
  console.error = (...printed) => logPrinted('error', printed)
  console.warn = (...printed) => logPrinted('warn', printed)
}

/** Node itself would print the error over many lines. */
export function logCrashes(): void {
  process.on('uncaughtException', (error) => {
    log.error('The process crashed', { event: 'process.crashed', error })
    process.exit(1)
  })
}

/** A child's standard output and error, to be spawned with before `relayOutput`. */
export function childOutput(): [2, 2] | ['pipe', 'pipe'] {
  return logsJson() ? ['pipe', 'pipe'] : [2, 2]
}

/** Lines that came together, as a stack's do, make one record. */
function relayLines(lines: string[], level: LogLevel, child: string): void {
  let stray: string[] = []
  const flush = (): void => {
    const message = stripVTControlCharacters(stray.join('\n'))
    if (message.trim()) log[level](message, { event: 'output', child })
    stray = []
  }
  for (const line of lines) {
    if (line.startsWith(RECORD_START) && isObject(parseJson(line))) {
      flush()
      logOutput.write(line)
    } else stray.push(line)
  }
  flush()
}

/** Passes on a child's records, and wraps whatever else it prints, down to V8's last words. */
export function relayOutput({ stdout, stderr }: Pick<ChildProcess, 'stdout' | 'stderr'>, name: string): void {
  for (const [stream, level] of [
    [stdout, 'info'],
    [stderr, 'warn'],
  ] as const) {
    let rest = ''
    stream?.setEncoding('utf8').on('data', (chunk: string) => {
      const lines = (rest + chunk).split('\n')
      rest = (lines.pop() ?? '').slice(0, MAX_LINE)
      relayLines(lines, level, name)
    })
    stream?.on('end', () => relayLines([rest], level, name))
  }
}
