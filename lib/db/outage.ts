import { AssayError, codeOf } from '@/lib/core/errors'

/** PostgreSQL cannot be reached, for a reason that may pass. */
export class DatabaseAway extends AssayError {
  override name = 'DatabaseAway'
}

/** SQLSTATEs of a broken connection, of a server that stops, has crashed or is starting, and of a session that it ended. */
const SERVER_CODES = /^(?:08\w{3}|57P0[1235]|25P03)$/
const SOCKET_CODES =
  /^(?:ECONN(?:REFUSED|RESET)|ENOENT|EPIPE|ETIMEDOUT|E(?:HOST|NET)UNREACH|ENOTFOUND|EAI_AGAIN)$/
const PRISMA_CODES = /^P10(?:01|08|17)$/
/** The driver gives these no code. Prisma, and a worker thread, keep only the words. */
const WORDS =
  /Connection terminated|connection error and is not queryable|terminating connection|the database system is|Server has closed the connection|PostgreSQL is not answering/

/** For an error that the driver itself has raised. */
export function isConnectionFault(error: unknown): boolean {
  if (!(error instanceof Error)) return false
  const code = codeOf(error)
  return (
    SERVER_CODES.test(code) ||
    SOCKET_CODES.test(code) ||
    WORDS.test(error.message) ||
    error.message === 'timeout expired'
  )
}

/** Whether work failed only for want of PostgreSQL. It goes by name, since each of the site's bundles has its own classes. */
export function isDatabaseAway(error: unknown): boolean {
  if (!(error instanceof Error)) return false
  if (error.name === 'DatabaseAway') return true
  // A stranger's words can be in either, and must not pass for ours.
  if (error.name === 'Halt' || error.name === 'RpcFailure') return false
  const code = codeOf(error)
  if (error.name.startsWith('PrismaClient') && (PRISMA_CODES.test(code) || SOCKET_CODES.test(code)))
    return true
  return SERVER_CODES.test(code) || WORDS.test(error.message) || isDatabaseAway(error.cause)
}
