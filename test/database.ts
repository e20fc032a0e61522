import { randomBytes } from 'node:crypto'
import { inject } from 'vitest'
import type { Mode } from '@/lib/core/config'
import { type Database, openConnection, openDatabase } from '@/lib/db/client'
import { cleanUpLater } from './clean-up'
import { templateName, withDatabase } from './database-names'

export interface TestDatabase {
  url: string
  db: Database
}

async function onServer(sql: string): Promise<void> {
  const connection = await openConnection(inject('postgresUrl'))
  await connection.query(sql).finally(() => connection.end())
}

async function copyOf(template: string): Promise<TestDatabase> {
  const name = `test_${randomBytes(8).toString('hex')}`
  await onServer(`CREATE DATABASE ${name} TEMPLATE ${template} STRATEGY FILE_COPY`)
  const url = withDatabase(inject('postgresUrl'), name)
  const db = openDatabase(url)
  cleanUpLater(async () => {
    await db.$disconnect()
    await onServer(`DROP DATABASE ${name} WITH (FORCE)`)
  })
  return { url, db }
}

/** A new, migrated database. It is dropped after the test that made it, or else after the file. */
export function freshDatabase(mode: Mode = 'sandbox'): Promise<TestDatabase> {
  return copyOf(templateName(mode))
}

/** A new database with no migration applied. */
export function emptyDatabase(): Promise<TestDatabase> {
  return copyOf('template0')
}
