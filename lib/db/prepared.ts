// The reads that visitors make most. Planning one, and Prisma's handling of it, each cost more than running it.
import { PrismaPg } from '@prisma/adapter-pg'
import type pg from 'pg'
import { perProcess } from '@/lib/core/per-process'
import { Prisma } from './generated/client'
import { type Piped, Pipeline } from './pipeline'

type Queries = Prisma.TransactionClient

/** Prisma's adapter, which lets `select` share its connections. */
export class SharingAdapter extends PrismaPg {
  pool?: pg.Pool

  override async connect(): ReturnType<PrismaPg['connect']> {
    const connected = await super.connect()
    this.pool = connected.underlyingDriver()
    return connected
  }
}

const { adapters, names } = perProcess('prepared statements', () => ({
  adapters: new WeakMap<Queries, SharingAdapter>(),
  names: new Map<string, string>(),
}))

export function sharingConnections<Client extends Queries>(db: Client, adapter: SharingAdapter): Client {
  adapters.set(db, adapter)
  return db
}

/** A transaction has none, and nor has a client that is yet to connect. */
function poolOf(db: Queries): pg.Pool | undefined {
  const pool = adapters.get(db)?.pool
  return pool?.ending ? undefined : pool
}

function nameOf(text: string): string {
  const name = names.get(text) ?? `read ${names.size}`
  names.set(text, name)
  return name
}

/**
 * Like `$queryRaw`, but each connection prepares the statement once and keeps it. So its text must not vary with the
 * input, and it must cast any `bigint` or `numeric` column, which the two would read differently.
 */
export function select<Row>(
  db: Queries,
): (strings: readonly string[], ...values: unknown[]) => Promise<Row[]> {
  return async (strings, ...given) => {
    const query = Prisma.sql(strings, ...given)
    const { text, values } = query
    const pool = poolOf(db)
    if (!pool) return db.$queryRaw<Row[]>(query)
    return (await pool.query({ name: nameOf(text), text, values })).rows
  }
}

/** The rows of several statements, end to end, in one round trip. Each must name its one column `json`. */
export async function selectJson(db: Queries, statements: Omit<Piped, 'name'>[]): Promise<unknown[]> {
  const pool = poolOf(db)
  const named = statements.map(({ text, value }) => ({ name: nameOf(text), text, value }))
  if (pool) return pool.query(new Pipeline(named)) as unknown as Promise<unknown[]>
  const rows: unknown[] = []
  for (const { text, value } of statements)
    for (const { json } of await db.$queryRawUnsafe<{ json: unknown }[]>(text, value)) rows.push(json)
  return rows
}
