// A slim machine has no `ps`.
import { readdirSync, readFileSync } from 'node:fs'

function living(): { pid: number; parent: number; command: string }[] {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      const [, state, parent] = /\) (\S) (\d+)/.exec(readFileSync(`/proc/${pid}/stat`, 'utf8'))
      const command = readFileSync(`/proc/${pid}/cmdline`, 'utf8')
      return state === 'Z' ? [] : [{ pid: Number(pid), parent: Number(parent), command }]
    } catch {
      // It is no process, or has just ended.
      return []
    }
  })
}

export function childrenOf(pid: number, running = ''): number[] {
  return living()
    .filter(({ parent, command }) => parent === pid && command.includes(running))
    .map((child) => child.pid)
}

export function stillAlive(pids: number[]): number[] {
  return living()
    .map(({ pid }) => pid)
    .filter((pid) => pids.includes(pid))
}

/** kill -9 for the process that serves the site of an `assay start`. */
export function killSiteOf({ pid }: { pid: number }): void {
  const [site] = childrenOf(pid, 'cli/site/server')
  process.kill(site, 'SIGKILL')
}
