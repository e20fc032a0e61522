import pg from 'pg'

/**
 * With these the server ends the session of a process that has been killed in mid-statement, or whose machine has
 * vanished, and so frees its locks. One that lacks a setting, as on Windows, goes without.
 */
const WATCH_THE_CLIENT = `SELECT set_config(name, setting, false) FROM (VALUES
  ('tcp_keepalives_idle', '30'), ('tcp_keepalives_interval', '10'), ('tcp_keepalives_count', '3'),
  ('client_connection_check_interval', '1s')) AS wanted (name, setting)`

/** A connection that notices a vanished server, and whose loss fails the next query and not the process. */
export class Connection extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super({
      ...config,
      connectionTimeoutMillis: 10_000,
      keepAlive: true,
      keepAliveInitialDelayMillis: 30_000,
    })
    this.on('error', () => {})
  }
}

export async function askToBeWatched(connection: pg.ClientBase): Promise<void> {
  await connection.query(WATCH_THE_CLIENT).catch(() => {})
}
