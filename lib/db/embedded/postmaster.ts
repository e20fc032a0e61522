// Starts and stops a cluster's server. It listens on a private socket alone, so no password and no free port are needed.
import { existsSync } from 'node:fs'
import { readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { isServerFolder, makeServerFolder, restoreServerFolder, runAsServer } from './account'
import type { Cluster } from './cluster'

// A socket's path may be only about 100 bytes long, which rules out the data folder and many a TMPDIR.
const SOCKET_PREFIX = '/tmp/assay-socket-'
const SOCKET = '.s.PGSQL.5432'

function readIn({ folder }: Cluster, name: string): Promise<string> {
  return readFile(join(folder, name), 'utf8').catch(() => '')
}

/** Lines 1 and 5 of postmaster.pid, when there is one. */
export async function readPidFile(cluster: Cluster): Promise<{ pid: number; socketFolder: string } | null> {
  const lines = (await readIn(cluster, 'postmaster.pid')).split('\n')
  return lines[4] ? { pid: Number(lines[0]), socketFolder: lines[4] } : null
}

function control({ bin, folder }: Cluster, ...args: string[]): Promise<string> {
  return runAsServer(join(bin, 'pg_ctl'), ['-D', folder, ...args])
}

async function removeSocketFolder(folder: string): Promise<void> {
  if (folder.startsWith(SOCKET_PREFIX)) await rm(folder, { recursive: true, force: true })
}

/** A killed server that nothing has reaped still answers to its process id, and PostgreSQL would wait for it. */
async function clearIfZombie(cluster: Cluster): Promise<void> {
  const last = await readPidFile(cluster)
  const status = last && (await readFile(`/proc/${last.pid}/status`, 'utf8').catch(() => ''))
  if (!last || !/^State:\s+Z/m.test(status ?? '')) return
  await rm(join(last.socketFolder, `${SOCKET}.lock`), { force: true })
  await rm(join(cluster.folder, 'postmaster.pid'), { force: true })
}

export async function isRunning(cluster: Cluster): Promise<boolean> {
  await clearIfZombie(cluster)
  return control(cluster, 'status').then(
    () => true,
    () => false,
  )
}

/** Where the server last listened, if that is still there: its users may be waiting for it. A copy's is not ours. */
async function lastSocketFolder(cluster: Cluster): Promise<string | null> {
  const options = await readIn(cluster, 'postmaster.opts')
  const folder = /"unix_socket_directories=([^"]+)"/.exec(options)?.[1]
  const isOurs = folder?.startsWith(SOCKET_PREFIX) && options.includes(`"-D" "${cluster.folder}"`)
  return folder && isOurs && (await isServerFolder(folder)) ? folder : null
}

/** Starts the server, in `socketFolder` if the caller has already handed out that address. */
export async function launch(cluster: Cluster, socketFolder?: string): Promise<void> {
  if (socketFolder) await restoreServerFolder(socketFolder)
  const known = socketFolder ?? (await lastSocketFolder(cluster))
  const folder = known ?? (await makeServerFolder(SOCKET_PREFIX))
  const options = `-c listen_addresses= -c unix_socket_directories=${folder} -c port=5432 -c shared_buffers=256MB`
  try {
    await control(cluster, '-w', '-l', logOf(cluster), '-o', options, 'start')
  } catch (error) {
    if (!known && !existsSync(join(folder, SOCKET))) await removeSocketFolder(folder)
    throw error
  }
}

export async function stop(cluster: Cluster, socketFolder: string): Promise<void> {
  await control(cluster, '-w', '-m', 'fast', 'stop')
  await removeSocketFolder(socketFolder)
}

export function logOf({ folder }: Cluster): string {
  return join(folder, 'server.log')
}
