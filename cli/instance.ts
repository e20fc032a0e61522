import type { Config } from '@/lib/core/config'
import { type Database, openDatabase } from '@/lib/db/client'
import { prepareDatabase } from '@/lib/db/migrate'
import { ensureBureauKey } from '@/lib/signing/bureau-keys'
import { databaseUrlOf } from './database-url'
import { type Lifetime, withLifetime } from './lifetime'

export interface Instance {
  config: Config & { databaseUrl: string }
  db: Database
}

/** The database, started if it is our own, migrated, checked against the mode, and given a signing key. */
export async function openInstance(lifetime: Lifetime, config: Config): Promise<Instance> {
  const databaseUrl = await databaseUrlOf(lifetime, config)
  await prepareDatabase(databaseUrl, config.mode)
  const db = openDatabase(databaseUrl)
  lifetime.onEnd(() => db.$disconnect())
  await ensureBureauKey(db, config)
  lifetime.signal.throwIfAborted()
  return { config: { ...config, databaseUrl }, db }
}

/** For a command that only needs the database. It shares the embedded one with any that is running. */
export function withInstance(
  config: Config,
  work: (db: Database, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  return withLifetime(async (lifetime) => work((await openInstance(lifetime, config)).db, lifetime.signal))
}
