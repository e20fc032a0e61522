import { AssayError, codeOf, messageOf } from './errors'
import { withoutSecrets } from './log-secrets'
import { perProcess } from './per-process'
import { cleanText } from './text'

export const LOG_FORMATS = ['text', 'json'] as const
export const LOG_LEVELS = ['debug', 'info', 'warn', 'error'] as const
export type LogLevel = (typeof LOG_LEVELS)[number]

const MAX_TEXT = 2000
const MAX_FRAMES = 12
const MAX_CAUSES = 4

/** Any other field is a string, a number or a boolean. */
export interface LogFields {
  /** A name for programs to match, such as `stage.ended`. */
  event?: string
  run?: number
  stage?: string
  source?: string
  durationMs?: number
  error?: unknown
  [name: string]: unknown
}

interface LoggedError {
  name: string
  message: string
  code?: string
  stack?: string[]
  cause?: LoggedError
}

/** Where lines go. Whoever takes over the console keeps the real one here. */
export const logOutput = perProcess('log output', () => ({ write: (line: string) => console.error(line) }))

export function logsJson(): boolean {
  return process.env.ASSAY_LOG_FORMAT === 'json'
}

export function isLogged(level: LogLevel): boolean {
  const least = LOG_LEVELS.find((name) => name === process.env.ASSAY_LOG_LEVEL) ?? 'info'
  return LOG_LEVELS.indexOf(level) >= LOG_LEVELS.indexOf(least)
}

/** One printable line with no secret in it. Secrets go first, since a cut one would not be recognised. */
export function loggable(text: string, maxLength = MAX_TEXT): string {
  return cleanText(withoutSecrets(text.slice(0, maxLength * 8)), maxLength)
}

/** An error's other properties are left out, since libraries hang requests and their headers there. */
function describeError(error: unknown, depth = 0): LoggedError {
  const message = loggable(messageOf(error))
  if (!(error instanceof Error)) return { name: 'Error', message }
  // The stack repeats the message, whose lines a stranger could make look like frames.
  const frames = (error.stack ?? '').replace(error.message, '').match(/^ {4}at .*/gm) ?? []
  const cause: unknown = error instanceof AggregateError ? error.errors[0] : error.cause
  return {
    name: loggable(error.name),
    message,
    code: loggable(codeOf(error)) || undefined,
    stack: error instanceof AssayError ? undefined : frames.slice(0, MAX_FRAMES).map((at) => loggable(at)),
    cause: cause !== undefined && depth < MAX_CAUSES ? describeError(cause, depth + 1) : undefined,
  }
}

function asJson(level: LogLevel, message: string, { error, ...fields }: LogFields): string {
  const head = { time: new Date().toISOString(), level, message }
  const plain = Object.entries(fields).map(([name, value]) => [
    name,
    value == null || ['number', 'boolean'].includes(typeof value) ? value : loggable(String(value)),
  ])
  const failure = error === undefined ? undefined : describeError(error)
  return JSON.stringify({ ...head, ...Object.fromEntries(plain), ...head, error: failure })
}

function traceOf({ stack = [], cause }: LoggedError): string[] {
  const frames = stack.map((frame) => `    ${frame}`)
  return cause ? [...frames, `  caused by ${cause.name}: ${cause.message}`, ...traceOf(cause)] : frames
}

function asText(level: LogLevel, message: string, { error }: LogFields): string {
  if (error === undefined) return message
  const failure = describeError(error)
  const isOurFault = level === 'error' && !(error instanceof AssayError)
  return [`${message}: ${failure.message}`, ...(isOurFault ? traceOf(failure) : [])].join('\n')
}

function writer(level: LogLevel): (message: string, fields?: LogFields) => void {
  return (message, fields = {}) => {
    if (isLogged(level)) logOutput.write((logsJson() ? asJson : asText)(level, loggable(message), fields))
  }
}

/**
 * Writes to standard error: a JSON object a line, or for people `message: the error's message`.
 * Text shows no other field, so the message should stand alone.
 */
export const log = {
  debug: writer('debug'),
  info: writer('info'),
  warn: writer('warn'),
  /** Text also shows the stack of any error but an `AssayError`. */
  error: writer('error'),
  /** What a collector wants and a person at a terminal does not: `debug` in text, and in JSON `info`, or `warn` with an error. */
  routine(message: string, fields: LogFields = {}): void {
    const level = fields.error === undefined ? 'info' : 'warn'
    writer(logsJson() ? level : 'debug')(message, fields)
  },
}
