import { onTestFinished, vi } from 'vitest'
import { logOutput } from '@/lib/core/log'

/** The lines that are logged from now until the test ends. */
export function watchLog(format: 'text' | 'json', level = 'info'): string[] {
  const lines: string[] = []
  const write = vi.spyOn(logOutput, 'write').mockImplementation((line) => void lines.push(line))
  vi.stubEnv('ASSAY_LOG_FORMAT', format).stubEnv('ASSAY_LOG_LEVEL', level)
  onTestFinished(() => {
    write.mockRestore()
    vi.unstubAllEnvs()
  })
  return lines
}

export function recordsIn(lines: string[]) {
  return lines.map((line) => JSON.parse(line))
}
