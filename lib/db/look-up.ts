// A round trip costs more than a lookup by key. So all that wait at one moment go in one, a statement for each kind.
import { setImmediate as endOfTurn } from 'node:timers/promises'
import { flatMapped, groupBy } from '@/lib/core/collections'
import { Prisma, type Queries } from './client'
import { isDatabaseAway } from './outage'
import { selectJson } from './prepared'

/** A row as JSON brings it: a time is text. */
type AsJson<Row> = { [Name in keyof Row]: Spelt<Row[Name]> }
type Spelt<Value> = Value extends Date ? string : Value

interface Asker {
  statement: string
  values: unknown[]
  rows?: unknown
}

interface Batch {
  askers: Asker[]
  answered: Promise<void>
}

const MOST_ASKERS = 256

function typeOf(value: unknown): string {
  if (Array.isArray(value)) return typeof value[0] === 'number' ? 'int[]' : 'text[]'
  if (typeof value === 'number') return Number.isInteger(value) ? 'bigint' : 'float8'
  if (typeof value === 'boolean') return 'boolean'
  return value instanceof Date ? 'timestamptz' : 'text'
}

/** The query once for each item of a JSON array, whose fields stand for its parameters. */
function forEachAsker({ strings, values }: Prisma.Sql): string {
  const body = strings.map((text, index) => (index === 0 ? text : `asker."${index - 1}"${text}`)).join('')
  const fields =
    values.length > 0 ? values.map((value, index) => `"${index}" ${typeOf(value)}`) : ['none text']
  return `SELECT (SELECT coalesce(json_agg(found), '[]') FROM (${body}) AS found) AS json
    FROM ROWS FROM (json_to_recordset($1::json) AS (${fields})) WITH ORDINALITY AS asker ORDER BY ordinality`
}

/** Gives each asker its rows. */
async function answer(db: Queries, askers: Asker[]): Promise<void> {
  const kinds = groupBy(askers, ({ statement }) => statement)
  const statements = [...kinds].map(([text, alike]) => ({
    text,
    value: JSON.stringify(alike.map(({ values }) => ({ ...values }))),
  }))
  const found = await selectJson(db, statements)
  for (const [place, asker] of flatMapped(kinds.values(), (alike) => alike).entries())
    asker.rows = found[place]
}

const statements = new Map<string, string>()
const waiting = new WeakMap<Queries, Batch>()

function statementOf(query: Prisma.Sql): string {
  const key = `${query.values.map(typeOf)} ${query.sql}`
  const statement = statements.get(key) ?? forEachAsker(query)
  statements.set(key, statement)
  return statement
}

function batchOf(db: Queries): Batch {
  const open = waiting.get(db)
  if (open && open.askers.length < MOST_ASKERS) return open
  const askers: Asker[] = []
  const answered = endOfTurn().then(() => {
    waiting.delete(db)
    return answer(db, askers)
  })
  waiting.set(db, { askers, answered })
  return { askers, answered }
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
    const asker: Asker = { statement: statementOf(query), values: query.values }
    const { askers, answered } = batchOf(db)
    askers.push(asker)
    try {
      await answered
    } catch (error) {
      if (askers.length === 1 || isDatabaseAway(error)) throw error
      // What one visitor sent must not fail the others.
      await answer(db, [asker])
    }
    return asker.rows as AsJson<Row>[]
  }
}
