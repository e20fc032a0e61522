import type pg from 'pg'
import { AssayError, messageOf } from '@/lib/core/errors'
import { askToBeWatched, Connection } from './connection'
import { type Prisma, PrismaClient } from './generated/client'
import { DatabaseAway, isConnectionFault } from './outage'
import { PatientPool } from './pool'
import { SharingAdapter, sharingConnections } from './prepared'

export { Prisma } from './generated/client'
export type Database = PrismaClient
/** The database, or a transaction on it. */
export type Queries = Prisma.TransactionClient

// The adapter reads and writes times without a zone, so the session's must be UTC.
const SESSION_OPTIONS = '-c TimeZone=UTC -c jit=off'

/** The driver lets a URL's `options` replace any others, so ours go into the URL, after the operator's. */
function withSessionOptions(url: string): string {
  const [address, ...query] = url.split('?')
  const parameters = new URLSearchParams(query.join('?'))
  parameters.set('options', `${parameters.get('options') ?? ''} ${SESSION_OPTIONS}`.trim())
  return `${address}?${parameters}`
}

export function openDatabase(url: string): Database {
  const pool = new PatientPool({ connectionString: withSessionOptions(url), max: 10 })
  const adapter = new SharingAdapter(pool, { disposeExternalPool: true })
  const db = new PrismaClient({ adapter, transactionOptions: { maxWait: 120_000, timeout: 600_000 } })
  return sharingConnections(db, adapter)
}

/** A connection of its own, for session locks and scripts of several statements. */
export async function openConnection(url: string): Promise<pg.Client> {
  try {
    const connection = new Connection({ connectionString: url })
    await connection.connect()
    await askToBeWatched(connection)
    return connection
  } catch (cause) {
    const Failure = isConnectionFault(cause) ? DatabaseAway : AssayError
    throw new Failure(`Could not connect to PostgreSQL: ${messageOf(cause)}`, { cause })
  }
}

/** Takes a lock for as long as the connection lasts, if nobody else holds it. */
export async function tryLock(connection: pg.Client, key: number): Promise<boolean> {
  const { rows } = await connection.query<{ locked: boolean }>('SELECT pg_try_advisory_lock($1) AS locked', [
    key,
  ])
  return rows[0]?.locked === true
}

/** Advisory lock keys. The first is Prisma's own, so that its tools and ours never migrate at once. */
export const LOCKS = {
  migration: 72707369,
  embeddedServer: 41550001,
  runInProcess: 41550002,
  openRun: 41550003,
  submissions: 41550004,
  ledger: 41550005,
  bureauKeys: 41550006,
  ledgerHeads: 41550010,
} as const
