// Rows in COPY's text format, a line each, which every version of PostgreSQL reads.
import type pg from 'pg'
import { from as copyFrom, to as copyTo } from 'pg-copy-streams'
import type { Table } from './catalog'
import { openConnection } from './client'

const PART_BYTES = 4 * 2 ** 20

// Whatever the operator's defaults, values are spelled in full, nothing is hidden, and nothing times out.
const SETTINGS = {
  DateStyle: 'ISO',
  TimeZone: 'UTC',
  IntervalStyle: 'postgres',
  extra_float_digits: '3',
  bytea_output: 'hex',
  row_security: 'off',
  synchronize_seqscans: 'off',
  statement_timeout: '0',
  lock_timeout: '0',
  transaction_timeout: '0',
  idle_in_transaction_session_timeout: '0',
}

/** Lends a connection for copying. Ending it, as the signal does, rolls back whatever was not committed. */
export async function withCopying<Result>(
  url: string,
  signal: AbortSignal,
  work: (connection: pg.Client) => Promise<Result>,
): Promise<Result> {
  const connection = await openConnection(url)
  const end = (): Promise<void> => connection.end()
  signal.addEventListener('abort', end)
  try {
    signal.throwIfAborted()
    await connection.query(
      `SELECT set_config(name, value, false) FROM json_each_text($1) JOIN pg_settings ON name = key`,
      [JSON.stringify(SETTINGS)],
    )
    return await work(connection)
  } finally {
    signal.removeEventListener('abort', end)
    await end()
  }
}

function spelled(connection: pg.Client, { name, columns }: Table): string {
  const quoted = columns.map((column) => connection.escapeIdentifier(column))
  return `${connection.escapeIdentifier(name)} (${quoted.join(', ')})`
}

/** A table, in parts of a few megabytes that each hold whole rows. */
export async function* copyOut(connection: pg.Client, table: Table): AsyncGenerator<Buffer> {
  const stream = connection.query(copyTo(`COPY ${spelled(connection, table)} TO STDOUT`))
  // It also reports the end of a connection that was dropped because we had stopped reading.
  stream.on('error', () => {})
  let [chunks, bytes]: [Buffer[], number] = [[], 0]
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    bytes += chunk.length
    const cut = bytes < PART_BYTES ? 0 : chunk.lastIndexOf('\n') + 1
    if (cut > 0) {
      yield Buffer.concat([...chunks, chunk.subarray(0, cut)])
      ;[chunks, bytes] = [[], chunk.length - cut]
    }
    chunks.push(chunk.subarray(cut))
  }
  if (bytes > 0) yield Buffer.concat(chunks)
}

/** Into a table that this transaction made. Frozen rows need no vacuum before an index alone can answer for them. */
export function copyIn(connection: pg.Client, table: Table, rows: Buffer): Promise<void> {
  return new Promise((resolve, reject) => {
    const stream = connection.query(copyFrom(`COPY ${spelled(connection, table)} FROM STDIN (FREEZE)`))
    stream.on('error', reject).on('finish', resolve).end(rows)
  })
}
