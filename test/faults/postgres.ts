import { realpath, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { expect } from 'vitest'
import { openConnection } from '@/lib/db/client'
import { runAsServer } from '@/lib/db/embedded/account'
import { type Cluster, ensureCluster, SUPERUSER } from '@/lib/db/embedded/cluster'
import { isRunning, launch, readPidFile, stop } from '@/lib/db/embedded/postmaster'
import { cleanUpLater } from '../clean-up'

/** A cluster of the test's own. Assay takes it for the embedded one if it lies in Assay's data folder. */
export class Postgres {
  readonly url: string

  private constructor(
    private readonly cluster: Cluster,
    private readonly socketFolder: string,
  ) {
    this.url = `postgresql://${SUPERUSER}@localhost/postgres?host=${encodeURIComponent(socketFolder)}&sslmode=disable`
  }

  static async startIn(folder: string): Promise<Postgres> {
    const cluster = await ensureCluster(folder)
    await launch(cluster)
    const { socketFolder } = await readPidFile(cluster)
    const place = await realpath(cluster.folder)
    cleanUpLater(async () => {
      if (await isRunning(cluster)) await stop(cluster, socketFolder)
      await rm(place, { recursive: true, force: true })
    })
    const postgres = new Postgres(cluster, socketFolder)
    // Only a power cut could tell.
    const admin = await openConnection(postgres.url)
    for (const sql of ['ALTER SYSTEM SET fsync = off', 'SELECT pg_reload_conf()']) await admin.query(sql)
    await admin.end()
    return postgres
  }

  async pid(): Promise<number | undefined> {
    return (await readPidFile(this.cluster))?.pid
  }

  async stop(mode: 'fast' | 'immediate'): Promise<void> {
    await runAsServer(join(this.cluster.bin, 'pg_ctl'), ['-D', this.cluster.folder, '-w', '-m', mode, 'stop'])
  }

  start(): Promise<void> {
    return launch(this.cluster, this.socketFolder)
  }

  /** Keeps everyone from writing to a table. `reached` resolves once a session of that name is waiting to. */
  async hold(table: string, session: string): Promise<{ reached: Promise<void>; release(): Promise<void> }> {
    const [holder, watcher] = [await openConnection(this.url), await openConnection(this.url)]
    await holder.query(`BEGIN; LOCK TABLE ${table} IN SHARE MODE`)
    const waiting = `SELECT FROM pg_locks JOIN pg_stat_activity USING (pid)
      WHERE relation = $1::regclass AND NOT granted AND application_name = $2`
    const count = async () => (await watcher.query(waiting, [table, session])).rowCount
    const reached = (async () => await expect.poll(count, { timeout: 240_000 }).toBeGreaterThan(0))()
    return { reached, release: async () => void (await Promise.all([holder.end(), watcher.end()])) }
  }
}
