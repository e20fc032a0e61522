import { AssayError, codeOf } from '@/lib/core/errors'
import { dig } from '@/lib/core/json'

/** PostgreSQL cannot be reached, for a reason that may pass. */
export class DatabaseAway extends AssayError {
  override name = 'DatabaseAway'
}

/** SQLSTATEs of a broken connection, of a server that stops, has crashed or is starting, and of a session that it ended. */
const SERVER_CODES = /^(?:08\w{3}|57P0[1235]|25P03)$/
const SOCKET_CODES =
  /^(?:ECONN(?:REFUSED|RESET)|ENOENT|EPIPE|ETIMEDOUT|E(?:HOST|NET)UNREACH|ENOTFOUND|EAI_AGAIN)$/
const PRISMA_CODES = /^P10(?:01|08|17)$/
/** What Prisma's adapter calls a socket's failures. */
const ADAPTER_KINDS = /^(?:DatabaseNotReachable|ConnectionClosed|SocketTimeout)$/
/** The driver gives these no code. Only a whole message counts, since many an error quotes a stranger's words. */
const DRIVER_MESSAGES = [
  'Connection terminated',
  'Connection terminated unexpectedly',
  'Connection terminated due to connection timeout',
  'Client has encountered a connection error and is not queryable',
]

function isSessionLost(error: Error): boolean {
  return (
    SERVER_CODES.test(codeOf(error)) || (error.name === 'Error' && DRIVER_MESSAGES.includes(error.message))
  )
}

/** For an error that the driver itself has raised. */
export function isConnectionFault(error: unknown): boolean {
  if (!(error instanceof Error)) return false
  return isSessionLost(error) || SOCKET_CODES.test(codeOf(error)) || error.message === 'timeout expired'
}

/** Whether work failed only for want of PostgreSQL. It goes by name, since each of the site's bundles has its own classes. */
export function isDatabaseAway(error: unknown): boolean {
  if (!(error instanceof Error)) return false
  const { name, cause } = error
  if (name === 'DriverAdapterError')
    return (
      SERVER_CODES.test(String(dig(cause, 'originalCode'))) || ADAPTER_KINDS.test(String(dig(cause, 'kind')))
    )
  if (name.startsWith('PrismaClient')) {
    const code = codeOf(error)
    if (PRISMA_CODES.test(code) || SOCKET_CODES.test(code)) return true
    return isSessionLost(error) || isDatabaseAway(dig(error, 'meta', 'driverAdapterError'))
  }
  return name === 'DatabaseAway' || isSessionLost(error) || isDatabaseAway(cause)
}
