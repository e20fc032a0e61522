// What processes have used, by Linux's /proc.
import { readdir, readFile } from 'node:fs/promises'
import { setTimeout as sleep } from 'node:timers/promises'
import { sum } from '@/lib/core/collections'
import type { Database } from '@/lib/db/client'

const TICK_MS = 10
const SAMPLE_MS = 1000

/** Empty for a process that has ended. */
function readProc(pid: number, file: string): Promise<string> {
  return readFile(`/proc/${pid}/${file}`, 'utf8').catch(() => '')
}

/** After the name come the state, the parent and, from the twelfth, four counts of ticks: see proc_pid_stat(5). */
async function statOf(pid: number): Promise<{ pid: number; parent: number; cpuMs: number }> {
  const text = await readProc(pid, 'stat')
  const fields = text
    .slice(text.lastIndexOf(')') + 2)
    .split(' ')
    .map(Number)
  return { pid, parent: fields[1] ?? 0, cpuMs: TICK_MS * sum(fields.slice(11, 15)) }
}

async function familyOf(pid: number): Promise<{ pid: number; cpuMs: number }[]> {
  const pids = (await readdir('/proc')).filter((name) => /^\d+$/.test(name)).map(Number)
  return (await Promise.all(pids.map(statOf))).filter((stat) => stat.pid === pid || stat.parent === pid)
}

async function megabytesOf(pid: number, file: string, field: string): Promise<number> {
  return Number(new RegExp(`^${field}:\\s+(\\d+) kB`, 'm').exec(await readProc(pid, file))?.[1] ?? 0) / 1024
}

/** The CPU time of all this process's threads, in user and kernel mode. */
export function cpuMs(): number {
  const { user, system } = process.cpuUsage()
  return (user + system) / 1000
}

export function residentMb(pid: number): Promise<number> {
  return megabytesOf(pid, 'status', 'VmRSS')
}

export function peakResidentMb(pid: number): Promise<number> {
  return megabytesOf(pid, 'status', 'VmHWM')
}

/** The process id of a local PostgreSQL server. */
export async function serverOf(db: Database): Promise<number> {
  const [backend] = await db.$queryRaw<{ pid: number }[]>`SELECT pg_backend_pid() AS pid`
  return (await statOf(backend?.pid ?? 0)).parent
}

/** The CPU time so far of a server and all its processes, living or ended. */
export async function serverCpuMs(server: number): Promise<number> {
  return sum((await familyOf(server)).map((stat) => stat.cpuMs))
}

/** What its processes hold, with shared pages counted once. The kernel's cache of files is not in it. */
export async function serverMb(server: number): Promise<number> {
  const family = await familyOf(server)
  return sum(await Promise.all(family.map(({ pid }) => megabytesOf(pid, 'smaps_rollup', 'Pss'))))
}

/** The highest that a reading gets while `work` is pending. */
export async function highestDuring(work: Promise<unknown>, read: () => Promise<number>): Promise<number> {
  const ended = work.then(() => true)
  let highest = 0
  do highest = Math.max(highest, await read())
  while (!(await Promise.race([ended, sleep(SAMPLE_MS, false)])))
  return highest
}
