import type { Config } from '@/lib/core/config'
import type { Database } from '@/lib/db/client'
import type { HttpClient } from '@/lib/net/client'

/** What the bureau works with. Its URL, which signatures name, is `config.publicUrl`. */
export interface Bureau {
  config: Config
  db: Database
  http: HttpClient
  now(): Date
}
