import { existsSync } from 'node:fs'
import { readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type pg from 'pg'
import { AssayError, messageOf } from '@/lib/core/errors'
import { LOCKS, openConnection, tryLock } from '../client'
import { makeServerFolder, runAsServer } from './account'
import { type Cluster, ensureCluster, SUPERUSER } from './cluster'

// A socket's path may be only about 100 bytes long, which rules out the data folder and many a TMPDIR.
const SOCKET_PREFIX = '/tmp/assay-socket-'
const PATIENCE_MS = 60_000

export interface EmbeddedServer {
  url: string
  /** Stops the server, unless another Assay process is still using it. */
  release(): Promise<void>
}

/** Lines 1 and 5 of postmaster.pid, when there is one. */
async function readPidFile({ folder }: Cluster): Promise<{ pid: number; socketFolder: string } | null> {
  const lines = (await readFile(join(folder, 'postmaster.pid'), 'utf8').catch(() => '')).split('\n')
  return lines[4] ? { pid: Number(lines[0]), socketFolder: lines[4] } : null
}

function control({ bin, folder }: Cluster, ...args: string[]): Promise<string> {
  return runAsServer(join(bin, 'pg_ctl'), ['-D', folder, ...args])
}

async function removeSocketFolder(folder: string): Promise<void> {
  if (folder.startsWith(SOCKET_PREFIX)) await rm(folder, { recursive: true, force: true })
}

/** A killed server that nothing has reaped still answers to its process id, and PostgreSQL would wait for it. */
async function clearIfZombie(cluster: Cluster, pid: number): Promise<void> {
  const status = await readFile(`/proc/${pid}/status`, 'utf8').catch(() => '')
  if (/^State:\s+Z/m.test(status)) await rm(join(cluster.folder, 'postmaster.pid'), { force: true })
}

/** Listens on a private socket alone, so that no password and no free port are needed. */
async function launch(cluster: Cluster): Promise<void> {
  const socketFolder = await makeServerFolder(SOCKET_PREFIX)
  const options = `-c listen_addresses= -c unix_socket_directories=${socketFolder} -c port=5432 -c shared_buffers=256MB`
  try {
    await control(cluster, '-w', '-l', join(cluster.folder, 'server.log'), '-o', options, 'start')
  } catch (error) {
    if (!existsSync(join(socketFolder, '.s.PGSQL.5432'))) await removeSocketFolder(socketFolder)
    throw error
  }
}

/** Every user of the server holds a shared lock, which lasts exactly as long as its process. */
async function attach(socketFolder: string): Promise<{ url: string; connection: pg.Client }> {
  const url = `postgresql://${SUPERUSER}@localhost:5432/postgres?host=${encodeURIComponent(socketFolder)}&sslmode=disable`
  const connection = await openConnection(url)
  await connection.query('SELECT pg_advisory_lock_shared($1)', [LOCKS.embeddedServer])
  return { url, connection }
}

async function release(cluster: Cluster, connection: pg.Client, socketFolder: string): Promise<void> {
  // Letting go before trying means that of two processes leaving together, one is last.
  const isLast = await connection
    .query('SELECT pg_advisory_unlock_shared($1)', [LOCKS.embeddedServer])
    .then(() => tryLock(connection, LOCKS.embeddedServer))
    .catch(() => false)
  if (isLast) {
    await control(cluster, '-w', '-m', 'fast', 'stop')
    await removeSocketFolder(socketFolder)
  }
  await connection.end()
}

/** Starts the data folder's PostgreSQL, or joins it if another process, living or killed, has started it. */
export async function useEmbeddedServer(dataDir: string, binForNew?: string): Promise<EmbeddedServer> {
  const cluster = await ensureCluster(dataDir, binForNew)
  const deadline = Date.now() + PATIENCE_MS
  for (;;) {
    try {
      const before = await readPidFile(cluster)
      if (before) await clearIfZombie(cluster, before.pid)
      const isRunning = await control(cluster, 'status').then(
        () => true,
        () => false,
      )
      if (!isRunning) {
        if (before) await removeSocketFolder(before.socketFolder)
        await launch(cluster)
      }
      const socketFolder = (await readPidFile(cluster))?.socketFolder ?? SOCKET_PREFIX
      const { url, connection } = await attach(socketFolder)
      return { url, release: () => release(cluster, connection, socketFolder) }
    } catch (cause) {
      // It may be starting, stopping or recovering at another process's bidding.
      if (Date.now() > deadline) {
        const log = join(cluster.folder, 'server.log')
        throw new AssayError(`The embedded database did not start (see ${log}): ${messageOf(cause)}`, {
          cause,
        })
      }
      await sleep(300)
    }
  }
}
