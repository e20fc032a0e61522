// A round trip costs more than a lookup by key. So the lookups of one kind that wait at one moment go as one statement.
import { setImmediate as endOfTurn } from 'node:timers/promises'
import { Prisma, type Queries } from './client'
import { isDatabaseAway } from './outage'
import { select } from './prepared'

/** A row as JSON brings it: a time is text. */
type AsJson<Row> = { [Name in keyof Row]: Spelt<Row[Name]> }
type Spelt<Value> = Value extends Date ? string : Value

interface Batch {
  askers: unknown[][]
  answers: Promise<unknown[][]>
}

const MOST_ASKERS = 64

function typeOf(value: unknown): string {
  if (Array.isArray(value)) return typeof value[0] === 'number' ? 'int[]' : 'text[]'
  if (typeof value === 'number') return Number.isInteger(value) ? 'bigint' : 'float8'
  if (typeof value === 'boolean') return 'boolean'
  return value instanceof Date ? 'timestamptz' : 'text'
}

/** The query once for each item of a JSON array, whose fields stand for its parameters. */
function forEachAsker({ strings, values }: Prisma.Sql): string[] {
  const body = strings.map((text, index) => (index === 0 ? text : `asker."${index - 1}"${text}`)).join('')
  const fields =
    values.length > 0 ? values.map((value, index) => `"${index}" ${typeOf(value)}`) : ['none text']
  return [
    `SELECT (SELECT coalesce(json_agg(found), '[]') FROM (${body}) AS found) AS rows FROM ROWS FROM (json_to_recordset(`,
    `::json) AS (${fields})) WITH ORDINALITY AS asker ORDER BY ordinality`,
  ]
}

async function answer(db: Queries, statement: string[], askers: unknown[][]): Promise<unknown[][]> {
  const fields = JSON.stringify(askers.map((values) => ({ ...values })))
  return (await select<{ rows: unknown[] }>(db)(statement, fields)).map(({ rows }) => rows)
}

const statements = new Map<string, string[]>()
const waiting = new WeakMap<Queries, Map<string[], Batch>>()

function statementOf(query: Prisma.Sql): string[] {
  const key = `${query.values.map(typeOf)} ${query.sql}`
  const statement = statements.get(key) ?? forEachAsker(query)
  statements.set(key, statement)
  return statement
}

function batchOf(db: Queries, statement: string[]): Batch {
  const batches = waiting.get(db) ?? new Map<string[], Batch>()
  const open = batches.get(statement)
  if (open && open.askers.length < MOST_ASKERS) return open
  const askers: unknown[][] = []
  const answers = endOfTurn().then(() => {
    batches.delete(statement)
    return answer(db, statement, askers)
  })
  waiting.set(db, batches.set(statement, { askers, answers }))
  return { askers, answers }
}

/**
 * Like `select`, for a few rows that an index finds. Nothing is kept: the
 * statement is sent after it is asked, so it sees all that was committed by then.
 */
export function lookUp<Row>(
  db: Queries,
): (strings: readonly string[], ...values: unknown[]) => Promise<AsJson<Row>[]> {
  return async (strings, ...given) => {
    const query = Prisma.sql(strings, ...given)
    const statement = statementOf(query)
    const { askers, answers } = batchOf(db, statement)
    const place = askers.push(query.values) - 1
    try {
      return (await answers)[place] as AsJson<Row>[]
    } catch (error) {
      if (askers.length === 1 || isDatabaseAway(error)) throw error
      // What one visitor sent must not fail the others.
      return (await answer(db, statement, [query.values]))[0] as AsJson<Row>[]
    }
  }
}
