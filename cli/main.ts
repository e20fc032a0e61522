import { Command, CommanderError, InvalidArgumentError, Option } from 'commander'
import { z } from 'zod'
import { type Config, readConfig } from '@/lib/core/config'
import { AssayError, UsageError } from '@/lib/core/errors'
import { PROTOCOLS } from '@/lib/core/verdicts'

function configFor({ live, port }: { live?: boolean; port?: string }): Config {
  return readConfig({
    ...process.env,
    ...(live && { ASSAY_MODE: 'live' }),
    ...(port !== undefined && { PORT: port }),
  })
}

function pastTime(text: string): Date {
  if (!z.iso.datetime({ offset: true }).safeParse(text).success) {
    throw new InvalidArgumentError('Give an ISO 8601 time with its zone, such as 2026-08-22T03:30:00Z.')
  }
  if (Date.parse(text) > Date.now()) throw new InvalidArgumentError('That time is in the future.')
  return new Date(text)
}

const live = new Option('--live', 'use the real sources and services, not the sandbox')
const program = new Command('assay')
  .description('Ratings of AI agent services, from nightly probes.')
  .exitOverride()

// Each command loads its own modules, so that `probe` needs no database code and starts quickly.
program
  .command('start')
  .description('serve the site, and run every night at 03:30 UTC')
  .addOption(live)
  .option('--port <number>', 'the port to serve on (default: PORT, or 3000)')
  .option('--no-schedule', 'serve what is stored, and start no run')
  .action(async (options) => (await import('./commands/start')).start(configFor(options), options))

program
  .command('run')
  .description('ingest, probe, rate and publish once')
  .addOption(live)
  .option('--at <time>', 'replay a past night, which must follow the last run', pastTime)
  .action(async (options) => (await import('./commands/run')).run(configFor(options), options))

program
  .command('export')
  .description('print the latest data.json')
  .addOption(live)
  .option('--out <folder>', 'write it into this folder instead')
  .action(async (options) => (await import('./commands/export')).exportSnapshot(configFor(options), options))

program
  .command('probe')
  .description('probe one URL, honouring robots.txt; needs no database')
  .argument('<url>')
  .addOption(new Option('--protocol <name>', 'what it speaks (default: try each)').choices(PROTOCOLS))
  .option('--listing <file>', 'its Bazaar item as JSON, for the method, example input and listed terms')
  .option('--allow-private', "allow the URL's own origin to be a private address, such as localhost")
  .option('--json', 'print JSON')
  .action(async (url, options) =>
    (await import('./commands/probe')).probeUrl(configFor({ live: true }), url, options),
  )

program
  .command('verify')
  .description('check a signed report; needs no database')
  .argument('<file-or-url>')
  .option('--key <key>', "the bureau's public key, as you pinned it")
  .option('--bureau <url>', 'the bureau that should have signed it')
  .option('--excerpt <file>', "the subject's excerpt, to recompute the report from")
  .option('--at <time>', 'check it as of this past time', pastTime)
  .action(async (target, options) =>
    (await import('./commands/verify')).verify(configFor({ live: true }), target, options),
  )

try {
  await program.parseAsync()
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2
  } else {
    console.error(error instanceof AssayError ? `assay: ${error.message}` : error)
    process.exitCode = error instanceof UsageError ? 2 : 1
  }
}
