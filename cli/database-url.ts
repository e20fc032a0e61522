import type { Config } from '@/lib/core/config'
import { useEmbeddedServer } from '@/lib/db/embedded/server'
import type { Lifetime } from './lifetime'

/** The operator's database, or else our own, started for as long as the command lasts. It is not migrated. */
export async function databaseUrlOf(lifetime: Lifetime, { databaseUrl, dataDir }: Config): Promise<string> {
  if (databaseUrl !== null) return databaseUrl
  const { url, release } = await useEmbeddedServer(dataDir)
  lifetime.onEnd(release)
  return url
}
