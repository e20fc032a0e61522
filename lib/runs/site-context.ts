import { type Config, readConfig } from '@/lib/core/config'
import { AssayError } from '@/lib/core/errors'
import { perProcess } from '@/lib/core/per-process'
import { type Database, openDatabase } from '@/lib/db/client'
import type { Bureau } from '@/lib/reputation/bureau'
import { createRunContext, type RunContext } from './context'

function open(config: Config): Database {
  if (config.databaseUrl === null)
    throw new AssayError('The site has no database. Start it with `assay start`.')
  return openDatabase(config.databaseUrl)
}

/** The settings, database and HTTP client of the site's process, made on first use. */
export function siteContext(): RunContext {
  return perProcess('site context', () => {
    const config = readConfig(process.env)
    return createRunContext(config, open(config))
  })
}

export function siteBureau(): Bureau {
  return perProcess('site bureau', () => {
    const { config, db, http } = siteContext()
    return { config, db, http, now: () => new Date() }
  })
}
