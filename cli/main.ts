import { inspect } from 'node:util'
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander'
import { z } from 'zod'
import { type Config, readConfig } from '@/lib/core/config'
import { AssayError, UsageError } from '@/lib/core/errors'
import { log, logsJson } from '@/lib/core/log'
import { withoutSecrets } from '@/lib/core/log-secrets'
import { PROTOCOLS } from '@/lib/core/verdicts'
import { VERSION } from '@/lib/core/version'
import { SEVERITIES } from '@/lib/policy/severities'
import { ISSUER_ROLES } from '@/lib/protocols/ap2/policy'
import { DATA_ERRORS } from '@/lib/protocols/reputation/policy'
import { captureConsole, logCrashes } from './output'

function configFor({ live, port }: { live?: boolean; port?: string }): Config {
  return readConfig({
    ...process.env,
    ...(live && { ASSAY_MODE: 'live' }),
    ...(port !== undefined && { PORT: port }),
  })
}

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

function pastTime(text: string): Date {
  if (!z.iso.datetime({ offset: true }).safeParse(text).success) {
    throw new InvalidArgumentError('Give an ISO 8601 time with its zone, such as 2026-08-22T03:30:00Z.')
  }
  if (Date.parse(text) > Date.now()) throw new InvalidArgumentError('That time is in the future.')
  return new Date(text)
}

function wholeNumber(text: string): number {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError('Give a whole number, from 1.')
  return Number(text)
}

const live = new Option('--live', 'use the real sources and services, not the sandbox')
const program = new Command('assay')
  .description('Ratings of AI agent services, from nightly probes.')
  .version(VERSION)
  .configureOutput({ outputError: (text, write) => (logsJson() ? log.error(text) : write(text)) })
  .exitOverride()

// Each command loads its own modules, so that `probe` needs no database code and starts quickly.
program
  .command('start')
  .description('serve the site, and run every night at 03:30 UTC')
  .addOption(live)
  .option('--port <number>', 'the port to serve on (default: PORT, or 3000)')
  .option('--no-schedule', 'serve what is stored, and start no run')
  .action(async (options) => {
    const config = keepLog(configFor(options), { isServer: true })
    await (await import('./commands/start')).start(config, options)
  })

program
  .command('run')
  .description('ingest, probe, rate and publish once')
  .addOption(live)
  .option('--at <time>', 'replay a past night, which must follow the last run', pastTime)
  .action(async (options) => {
    const config = keepLog(configFor(options), { isServer: false })
    await (await import('./commands/run')).run(config, options)
  })

program
  .command('export')
  .description('print the latest data.json, or write it with its parts')
  .addOption(live)
  .option('--out <folder>', 'write it into this folder instead, with its manifest and parts')
  .action(async (options) => (await import('./commands/export')).exportSnapshot(configFor(options), options))

program
  .command('backup')
  .description('write the database and the keys into one file, while the site and a run go on')
  .argument('<path>', 'the file to write, or a folder to write a dated file in')
  .option('--force', 'replace the file if there is one')
  .addOption(live)
  .action(async (path, options) =>
    (await import('./commands/backup')).backup(configFor(options), path, options),
  )

program
  .command('restore')
  .description('fill an empty database and data folder from a backup')
  .argument('<file>')
  .option('--check', 'only check that the file is whole and that this release can read it; needs no database')
  .addOption(live)
  .action(async (file, options) =>
    (await import('./commands/restore')).restore(configFor(options), file, options),
  )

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
  .description('check a data.json and recompute its ratings, or check a signed report; needs no database')
  .argument('<file-or-url>', 'a data.json, a folder from export --out, or a report')
  .option('--key <key>', "the bureau's public key, as you pinned it")
  .option('--bureau <url>', 'the bureau that should have signed it')
  .option('--excerpt <file>', "the subject's excerpt, to recompute the report from")
  .option('--content <path>', 'what an audit report is of, to audit it again')
  .option('--at <time>', 'check it as of this past time', pastTime)
  .action(async (target, options) =>
    (await import('./commands/verify')).verify(configFor({ live: true }), target, options),
  )

program
  .command('audit')
  .description('audit a skill, a repository of skills, an archive or an MCP tool list; needs no database')
  .argument('<path>')
  .addOption(new Option('--json', 'print JSON').conflicts('sarif'))
  .option('--sarif', 'print SARIF 2.1.0')
  .addOption(
    new Option(
      '--fail-on <severity>',
      'exit with 1 on a fault this severe, or if anything is unread',
    ).choices(SEVERITIES),
  )
  .action(async (path, options) => (await import('./commands/audit')).auditPath(path, options))

const ledger = program.command('ledger').description("audit, read and correct the bureau's ledger")

ledger
  .command('audit')
  .description('check the whole chain, and name the first entry that is wrong')
  .addOption(live)
  .option('--bureau <url>', "check a bureau's public hashes against its heads instead; needs no database")
  .option('--head <digest>', 'a head that an earlier audit printed, which must still be there')
  .action(async (options) =>
    options.bureau === undefined
      ? (await import('./commands/ledger')).audit(configFor(options), options)
      : (await import('./commands/public-audit')).auditUrl(configFor({ live: true }), options),
  )

ledger
  .command('show')
  .description('print an entry, with its texts and its submission')
  .argument('<seq>', "the entry's number", wholeNumber)
  .addOption(live)
  .action(async (seq, options) => (await import('./commands/ledger')).show(configFor(options), seq))

ledger
  .command('correct')
  .description('void an entry that is a data error, by appending a correction')
  .argument('<seq>', "the entry's number", wholeNumber)
  .addOption(new Option('--reason <name>', 'what was wrong').choices(DATA_ERRORS).makeOptionMandatory())
  .option('--note <text>', 'an explanation, which the subject can read')
  .addOption(live)
  .action(async (seq, options) =>
    (await import('./commands/ledger')).correct(configFor(options), seq, options),
  )

ledger
  .command('remove-text')
  .description("erase an entry's free text for good, leaving its digest")
  .argument('<seq>', "the entry's number", wholeNumber)
  .addOption(live)
  .action(async (seq, options) => (await import('./commands/ledger')).removeText(configFor(options), seq))

ledger
  .command('evaluators')
  .description('show how the busiest evaluators have judged')
  .option('--limit <number>', 'how many to show', wholeNumber, 50)
  .addOption(live)
  .action(async (options) => (await import('./commands/ledger')).evaluators(configFor(options), options))

const key = program.command('key').description("manage the bureau's signing keys")

key
  .command('show')
  .description('list the public keys')
  .addOption(live)
  .action(async (options) => (await import('./commands/key')).show(configFor(options)))

key
  .command('rotate')
  .description('sign with a new key; what the old one signed still verifies')
  .addOption(live)
  .action(async (options) => (await import('./commands/key')).rotate(configFor(options)))

key
  .command('revoke')
  .description('drop a retired key from the key set; what it signed no longer verifies')
  .argument('<kid>', "the key's id")
  .addOption(live)
  .action(async (kid, options) => (await import('./commands/key')).revoke(configFor(options), kid))

const reporters = program.command('reporters').description('choose whose evidence the bureau accepts')

reporters
  .command('list')
  .description('list the reporters and their keys')
  .addOption(live)
  .action(async (options) => (await import('./commands/reporters')).list(configFor(options)))

reporters
  .command('add')
  .description("list a reporter, or replace a listed one's key")
  .argument('<origin>', 'such as https://gateway.example')
  .argument('<key>', 'an Ed25519 public key in base64 or base58, or an EVM address')
  .addOption(live)
  .action(async (id, key, options) =>
    (await import('./commands/reporters')).add(configFor(options), { id, key }),
  )

reporters
  .command('remove')
  .description('accept no more from a reporter; what it has reported stays')
  .argument('<origin>')
  .addOption(live)
  .action(async (id, options) => (await import('./commands/reporters')).remove(configFor(options), id))

const issuers = program
  .command('issuers')
  .description('choose whose AP2 mandates and receipts the bureau trusts')
const role = (): Option => new Option('--role <name>', 'what the keys sign').choices(ISSUER_ROLES)

issuers
  .command('list')
  .description('list the issuers and their keys')
  .addOption(live)
  .action(async (options) => (await import('./commands/issuers')).list(configFor(options)))

issuers
  .command('add')
  .description("trust an issuer's keys, beside any that it has")
  .argument('<origin>', 'such as https://pay.example')
  .argument('<keys>', 'a public P-256 JWK or a JWKS, as a file or as JSON')
  .addOption(role().makeOptionMandatory())
  .addOption(live)
  .action(async (id, keys, options) =>
    (await import('./commands/issuers')).add(configFor(options), { id, keys, role: options.role }),
  )

issuers
  .command('remove')
  .description("stop trusting an issuer's keys; receipts that rest on them stop counting")
  .argument('<origin>')
  .addOption(role())
  .option('--key <thumbprint>', 'only this key')
  .addOption(live)
  .action(async (id, options) => (await import('./commands/issuers')).remove(configFor(options), id, options))

const reviewers = program.command('reviewers').description('choose who rules on disputes and complaints')
const WHO = "a wallet's address, NETWORK:ADDRESS for a smart wallet, or an account id"

reviewers
  .command('list')
  .description('list the reviewers and their wallets')
  .addOption(live)
  .action(async (options) => (await import('./commands/reviewers')).list(configFor(options)))

reviewers
  .command('add')
  .description('name a reviewer, or rename one')
  .argument('<who>', WHO)
  .requiredOption('--name <name>', 'the name that their rulings carry in public')
  .addOption(live)
  .action(async (who, options) =>
    (await import('./commands/reviewers')).add(configFor(options), { who, name: options.name }),
  )

reviewers
  .command('remove')
  .description('take no more rulings from a reviewer; those given stay')
  .argument('<who>', WHO)
  .addOption(live)
  .action(async (who, options) => (await import('./commands/reviewers')).remove(configFor(options), who))

const refunds = program.command('refunds').description('see what is owed to buyers of audits')

refunds
  .command('list')
  .description('list the refunds that are due')
  .addOption(live)
  .action(async (options) => (await import('./commands/refunds')).list(configFor(options)))

refunds
  .command('record')
  .description('record a refund that you have sent, once the chain shows it')
  .argument('<order>', "the order's id")
  .argument('<transaction>', "the refund's hash or signature")
  .addOption(live)
  .action(async (order, transaction, options) =>
    (await import('./commands/refunds')).record(configFor(options), { order, transaction }),
  )

try {
  await program.parseAsync()
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2
  } else {
    if (logsJson()) log.error('The command failed', { event: 'command.failed', error })
    else
      console.error(withoutSecrets(error instanceof AssayError ? `assay: ${error.message}` : inspect(error)))
    process.exitCode = error instanceof UsageError ? 2 : 1
  }
}
