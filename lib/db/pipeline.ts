// Several prepared statements in one write, answered in one read. The driver's own pipelining has PostgreSQL answer each apart.
import type pg from 'pg'
import { perProcess } from '@/lib/core/per-process'

/** A read that takes one value, and gives one column of JSON. */
export interface Piped {
  name: string
  text: string
  value: string
}

/** The pool drops a connection on any error, so none of these can have failed to parse. */
const prepared = perProcess('piped statements', () => new WeakMap<pg.Connection, Set<string>>())

/** For `pool.query`, which then gives the rows of all the statements, end to end. */
export class Pipeline implements pg.Submittable {
  /** The driver sets it. */
  callback?: (error: Error | null, rows?: unknown[]) => void
  private rows: unknown[] = []

  constructor(private readonly statements: Piped[]) {}

  /** By this the pool tells that it may be sent again. */
  get text(): string {
    return this.statements.map(({ text }) => text).join(';')
  }

  submit(connection: pg.Connection): void {
    const names = prepared.get(connection) ?? new Set<string>()
    prepared.set(connection, names)
    this.rows = []
    connection.stream.cork()
    for (const { name, text, value } of this.statements) {
      if (!names.has(name)) connection.parse({ name, text, types: [] }, true)
      names.add(name)
      connection.bind({ statement: name, values: [value] }, true)
      connection.execute(null, true)
    }
    connection.sync()
    connection.stream.uncork()
  }

  handleDataRow({ fields: [json] }: { fields: [string] }): void {
    this.rows.push(JSON.parse(json))
  }

  handleCommandComplete(): void {}

  handleReadyForQuery(): void {
    this.end(null)
  }

  handleError(error: Error): void {
    this.end(error)
  }

  /** The driver would keep an old callback when it is sent again. */
  private end(error: Error | null): void {
    const { callback } = this
    this.callback = undefined
    callback?.(error, this.rows)
  }
}
