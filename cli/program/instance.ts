import type { Command } from 'commander'
import type { Config } from '@/lib/core/config'
import { log, logsJson } from '@/lib/core/log'
import { captureConsole, logCrashes } from '../output'
import { configFor, live, pastTime } from './options'

/** For a command that runs for long, and whose standard error is a log. Its children inherit the choice. */
function keepLog(config: Config, { isServer }: { isServer: boolean }): Config {
  if (isServer && config.mode === 'live' && !process.stderr.isTTY && !process.env.ASSAY_LOG_FORMAT?.trim())
    process.env.ASSAY_LOG_FORMAT = 'json'
  captureConsole()
  if (logsJson()) logCrashes()
  if (isServer && config.ignoresInngestDev)
    log.warn(
      'INNGEST_DEV is ignored: it takes unsigned calls, so it is only for a sandbox with no signing key.',
    )
  return config
}

export function addInstanceCommands(program: Command): void {
  program
    .command('start')
    .description('serve the site, and run every night at 03:30 UTC')
    .addOption(live)
    .option('--port <number>', 'the port to serve on (default: PORT, or 3000)')
    .option('--no-schedule', 'serve what is stored, and start no run')
    .action(async (options) => {
      const config = keepLog(configFor(options), { isServer: true })
      await (await import('../commands/start')).start(config, options)
    })

  program
    .command('run')
    .description('ingest, probe, rate and publish once')
    .addOption(live)
    .option('--at <time>', 'replay a past night, which must follow the last run', pastTime)
    .action(async (options) => {
      const config = keepLog(configFor(options), { isServer: false })
      await (await import('../commands/run')).run(config, options)
    })

  program
    .command('export')
    .description('print the latest data.json, or write it with its parts')
    .addOption(live)
    .option('--out <folder>', 'write it into this folder instead, with its manifest and parts')
    .action(async (options) =>
      (await import('../commands/export')).exportSnapshot(configFor(options), options),
    )

  program
    .command('backup')
    .description('write the database and the keys into one file, while the site and a run go on')
    .argument('<path>', 'the file to write, or a folder to write a dated file in')
    .option('--force', 'replace the file if there is one')
    .addOption(live)
    .action(async (path, options) =>
      (await import('../commands/backup')).backup(configFor(options), path, options),
    )

  program
    .command('restore')
    .description('fill an empty database and data folder from a backup')
    .argument('<file>')
    .option(
      '--check',
      'only check that the file is whole and that this release can read it; needs no database',
    )
    .addOption(live)
    .action(async (file, options) =>
      (await import('../commands/restore')).restore(configFor(options), file, options),
    )
}
