import { realpath, rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { TestProject } from 'vitest/node'
import { openConnection } from '@/lib/db/client'
import { useEmbeddedServer } from '@/lib/db/embedded/server'
import { prepareDatabase } from '@/lib/db/migrate'
import { templateName, withDatabase } from './database-names'
import { passableFolder } from './passable-folder'

declare module 'vitest' {
  interface ProvidedContext {
    postgresUrl: string
  }
}

/** Migrates one database for each mode, which the tests then copy. */
async function makeTemplates(serverUrl: string): Promise<void> {
  const connection = await openConnection(serverUrl)
  try {
    // Nothing here has to survive a crash.
    await connection.query('ALTER SYSTEM SET fsync = off')
    await connection.query('SELECT pg_reload_conf()')
    for (const mode of ['sandbox', 'live'] as const) {
      await connection.query(`CREATE DATABASE ${templateName(mode)}`)
      await prepareDatabase(withDatabase(serverUrl, templateName(mode)), mode)
    }
  } finally {
    await connection.end()
  }
}

/** Vitest's global setup: one real PostgreSQL for every test on a database. */
export default async function startPostgres(project: TestProject): Promise<() => Promise<void>> {
  const folder = passableFolder('assay-test-')
  const server = await useEmbeddedServer(folder)
  const stop = async (): Promise<void> => {
    // The cluster lies elsewhere, behind a link, when the server's account cannot reach TMPDIR.
    const cluster = await realpath(join(folder, 'postgres'))
    await server.release()
    for (const path of [cluster, folder]) await rm(path, { recursive: true, force: true })
  }
  await makeTemplates(server.url).catch(async (error: unknown) => {
    await stop()
    throw error
  })
  project.provide('postgresUrl', server.url)
  return stop
}
