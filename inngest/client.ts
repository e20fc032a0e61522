import { Inngest, type Logger } from 'inngest'
import { type Config, readConfig } from '@/lib/core/config'
import { isObject } from '@/lib/core/json'
import { type LogLevel, log } from '@/lib/core/log'

/** The SDK logs as pino does: some fields, with any error as `err`, and then a message. */
function logAt(level: LogLevel): Logger['info'] {
  return (...parts) => {
    const words = parts.filter((part) => typeof part === 'string').join(' ')
    const error = parts.find((part) => part instanceof Error) ?? parts.find(isObject)?.err
    log[level](words || 'Inngest reported an error', { event: 'inngest', error })
  }
}

/** The SDK reads its other settings for itself. */
export function createClient(
  { mode, usesInngest, inngestKeys }: Config = readConfig(process.env),
): Inngest.Any {
  return new Inngest({
    id: 'assay',
    // Left to the SDK, INNGEST_DEV alone would turn signatures off.
    isDev: mode === 'sandbox' && usesInngest && inngestKeys.length === 0,
    // Our steps are long. Checkpointing would chain them into one request, past any proxy's patience.
    checkpointing: false,
    logger: { debug: logAt('debug'), info: logAt('info'), warn: logAt('warn'), error: logAt('error') },
  })
}
