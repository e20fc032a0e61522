import { setTimeout as sleep } from 'node:timers/promises'
import pg from 'pg'
import { messageOf } from '@/lib/core/errors'
import { perProcess } from '@/lib/core/per-process'
import { askToBeWatched, Connection } from './connection'
import { DatabaseAway, isConnectionFault } from './outage'

/** About as long as a visitor will wait. It counts from the outage's start, so a long one is then told at once. */
const PATIENCE_MS = 10_000
const PAUSE_MS = 100
/** Far past the limit on a whole transaction, so only a frozen process meets it, and then loses its locks. */
const END_FROZEN_TRANSACTIONS = "SET idle_in_transaction_session_timeout = '30min'"

/** For cli/site/outage.mjs, which lies outside the site's bundles. */
const outage = perProcess('database outage', () => ({ isOn: false }))

type Done = (error: Error | undefined, client: pg.PoolClient | undefined, release: () => void) => void

function onlyReads(sql: string): boolean {
  return /^[\s(]*(?:SELECT|WITH)\b/i.test(sql) && !/\b(?:INSERT|UPDATE|DELETE|MERGE)\b/i.test(sql)
}

async function prepareSession(connection: pg.ClientBase): Promise<void> {
  await askToBeWatched(connection)
  await connection.query(END_FROZEN_TRANSACTIONS)
}

/** Hides a restart of PostgreSQL: it waits for a connection, and reads again what was cut short. It never repeats a write. */
export class PatientPool extends pg.Pool {
  #awaySince: number | null = null

  constructor(config: pg.PoolConfig) {
    super({ ...config, Client: Connection, onConnect: prepareSession })
    this.on('connect', () => {
      this.#awaySince = null
      outage.isOn = false
    })
    // An idle connection has been lost, and the pool has already dropped it.
    this.on('error', () => {})
    const query = this.query.bind(this) as (...args: unknown[]) => Promise<unknown>
    this.query = ((...args: [string | pg.QueryConfig, unknown[]?]) =>
      query(...args).catch((error: unknown) => {
        const sql = typeof args[0] === 'string' ? args[0] : args[0].text
        if (error instanceof DatabaseAway || !isConnectionFault(error) || !onlyReads(sql)) throw error
        // By then the pool has heard that its idle connections are lost too.
        return sleep(PAUSE_MS).then(() => query(...args))
      })) as pg.Pool['query']
  }

  override connect(): Promise<pg.PoolClient>
  override connect(done: Done): void
  override connect(done?: Done): Promise<pg.PoolClient> | undefined {
    const connecting = this.#connectPatiently()
    if (!done) return connecting
    connecting.then(
      (client) => done(undefined, client, client.release),
      (error: Error) => done(error, undefined, () => {}),
    )
    return undefined
  }

  async #connectPatiently(): Promise<pg.PoolClient> {
    for (;;) {
      try {
        return await super.connect()
      } catch (cause) {
        if (!isConnectionFault(cause)) throw cause
        outage.isOn = true
        this.#awaySince ??= performance.now()
        if (performance.now() - this.#awaySince >= PATIENCE_MS)
          throw new DatabaseAway(`PostgreSQL is not answering: ${messageOf(cause)}`, { cause })
        await sleep(PAUSE_MS)
      }
    }
  }
}
