import { setTimeout as sleep } from 'node:timers/promises'
import type pg from 'pg'
import { AssayError, messageOf } from '@/lib/core/errors'
import { log } from '@/lib/core/log'
import { LOCKS, openConnection, tryLock } from '../client'
import { type Cluster, ensureCluster, SUPERUSER } from './cluster'
import { isRunning, launch, logOf, readPidFile, stop } from './postmaster'

const PATIENCE_MS = 60_000
const PAUSE_MS = 300
/** So that whoever is restarting the server by hand is not raced. */
const LEFT_DOWN_MS = 2000

export interface EmbeddedServer {
  url: string
  /** Stops the server, unless another Assay process is still using it. */
  release(): Promise<void>
}

function urlOf(socketFolder: string): string {
  return `postgresql://${SUPERUSER}@localhost:5432/postgres?host=${encodeURIComponent(socketFolder)}&sslmode=disable`
}

/** Every user of the server holds a shared lock, which lasts as long as its process and the server both do. */
async function attach(socketFolder: string): Promise<pg.Client> {
  const connection = await openConnection(urlOf(socketFolder))
  await connection.query('SELECT pg_advisory_lock_shared($1)', [LOCKS.embeddedServer])
  return connection
}

/** Gives whether no other process is using the server. Letting go first means that of two leaving together, one is last. */
function detach(connection: pg.Client): Promise<boolean> {
  return connection
    .query('SELECT pg_advisory_unlock_shared($1)', [LOCKS.embeddedServer])
    .then(() => tryLock(connection, LOCKS.embeddedServer))
    .catch(() => false)
}

/** Attaches again when the server is back, and starts it at the same address if it stays down. Null if told to stop. */
async function reattach(
  cluster: Cluster,
  socketFolder: string,
  signal: AbortSignal,
): Promise<pg.Client | null> {
  for (let startAt = Date.now() + LEFT_DOWN_MS; ; await sleep(PAUSE_MS)) {
    const connection = await attach(socketFolder).catch(() => null)
    if (connection || signal.aborted) return connection
    if (await isRunning(cluster).catch(() => false)) startAt = Date.now() + LEFT_DOWN_MS
    if (Date.now() < startAt) continue
    log.warn('The embedded database has stopped. Starting it again.', { event: 'database.restarting' })
    await launch(cluster, socketFolder).catch((error: unknown) =>
      log.warn(`The embedded database did not start (see ${logOf(cluster)})`, { error }),
    )
    startAt = Date.now() + 2 * LEFT_DOWN_MS
  }
}

function keepAttached(cluster: Cluster, socketFolder: string, first: pg.Client): EmbeddedServer {
  const leaving = new AbortController()
  const watch = (connection: pg.Client | null): pg.Client | null =>
    connection?.once('end', () => {
      if (!leaving.signal.aborted) attached = reattach(cluster, socketFolder, leaving.signal).then(watch)
    }) ?? null
  let attached = Promise.resolve(watch(first))
  return {
    url: urlOf(socketFolder),
    async release() {
      leaving.abort()
      const connection = await attached
      if (connection && (await detach(connection))) await stop(cluster, socketFolder)
      await connection?.end()
    },
  }
}

/** Starts the data folder's PostgreSQL, or joins it if another process, living or killed, has started it. */
export async function useEmbeddedServer(dataDir: string, binForNew?: string): Promise<EmbeddedServer> {
  const cluster = await ensureCluster(dataDir, binForNew)
  const deadline = Date.now() + PATIENCE_MS
  for (;;) {
    try {
      if (!(await isRunning(cluster))) await launch(cluster)
      const socketFolder = (await readPidFile(cluster))?.socketFolder
      if (!socketFolder) throw new AssayError('It has named no socket.')
      return keepAttached(cluster, socketFolder, await attach(socketFolder))
    } catch (cause) {
      // It may be starting, stopping or recovering at another process's bidding.
      if (Date.now() > deadline)
        throw new AssayError(
          `The embedded database did not start (see ${logOf(cluster)}): ${messageOf(cause)}`,
          { cause },
        )
      await sleep(PAUSE_MS)
    }
  }
}
