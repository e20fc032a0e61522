import { isLogged, log, logsJson } from '@/lib/core/log'
import type { Progress } from '@/lib/core/run'

const LOG_EVERY_MS = 5000

/** Progress on standard error: one moving line on a terminal, an occasional line in a log. */
export function progressPrinter(): { report(progress: Progress): void; end(): void } {
  const { stderr } = process
  let current: Progress | null = null
  let printed = { line: '', at: 0 }
  const print = ({ stage, message }: Progress, isFinal: boolean): void => {
    const line = `${stage.padEnd(10)}${message}`
    if (!isLogged('info')) return
    if (stderr.isTTY && !logsJson())
      stderr.write(`\r\x1b[K${line.slice(0, stderr.columns - 1)}${isFinal ? '\n' : ''}`)
    else if (line !== printed.line && (isFinal || Date.now() - printed.at > LOG_EVERY_MS)) {
      if (logsJson()) log.info(message, { event: 'progress', stage })
      else stderr.write(`${line}\n`)
      printed = { line, at: Date.now() }
    }
  }
  return {
    report(progress) {
      if (current && current.stage !== progress.stage) print(current, true)
      current = progress
      print(progress, false)
    },
    end() {
      if (current) print(current, true)
      current = null
    },
  }
}
