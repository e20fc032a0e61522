import { PrismaPg } from '@prisma/adapter-pg'
import pg from 'pg'
import { AssayError, messageOf } from '@/lib/core/errors'
import { type Prisma, PrismaClient } from './generated/client'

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
  const adapter = new PrismaPg({ connectionString: withSessionOptions(url), max: 10 })
  return new PrismaClient({ adapter, transactionOptions: { maxWait: 120_000, timeout: 600_000 } })
}

/** A connection of its own, for session locks and scripts of several statements. */
export async function openConnection(url: string): Promise<pg.Client> {
  try {
    const connection = new pg.Client({ connectionString: url, connectionTimeoutMillis: 10_000 })
    // A lost connection fails the next query. Unheard, it would end the process.
    connection.on('error', () => {})
    await connection.connect()
    return connection
  } catch (cause) {
    throw new AssayError(`Could not connect to PostgreSQL: ${messageOf(cause)}`, { cause })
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
