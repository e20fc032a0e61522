import { type Command, Option } from 'commander'
import { DATA_ERRORS } from '@/lib/protocols/reputation/policy'
import { configFor, live, wholeNumber } from './options'

export function addLedgerCommands(program: Command): void {
  const ledger = program.command('ledger').description("audit, read and correct the bureau's ledger")

  ledger
    .command('audit')
    .description('check the whole chain, and name the first entry that is wrong')
    .addOption(live)
    .option('--bureau <url>', "check a bureau's public hashes against its heads instead; needs no database")
    .option('--head <digest>', 'a head that an earlier audit printed, which must still be there')
    .action(async (options) =>
      options.bureau === undefined
        ? (await import('../commands/ledger')).audit(configFor(options), options)
        : (await import('../commands/public-audit')).auditUrl(configFor({ live: true }), options),
    )

  ledger
    .command('show')
    .description('print an entry, with its texts and its submission')
    .argument('<seq>', "the entry's number", wholeNumber)
    .addOption(live)
    .action(async (seq, options) => (await import('../commands/ledger')).show(configFor(options), seq))

  ledger
    .command('correct')
    .description('void an entry that is a data error, by appending a correction')
    .argument('<seq>', "the entry's number", wholeNumber)
    .addOption(new Option('--reason <name>', 'what was wrong').choices(DATA_ERRORS).makeOptionMandatory())
    .option('--note <text>', 'an explanation, which the subject can read')
    .addOption(live)
    .action(async (seq, options) =>
      (await import('../commands/ledger')).correct(configFor(options), seq, options),
    )

  ledger
    .command('remove-text')
    .description("erase an entry's free text for good, leaving its digest")
    .argument('<seq>', "the entry's number", wholeNumber)
    .addOption(live)
    .action(async (seq, options) => (await import('../commands/ledger')).removeText(configFor(options), seq))

  ledger
    .command('evaluators')
    .description('show how the busiest evaluators have judged')
    .option('--limit <number>', 'how many to show', wholeNumber, 50)
    .addOption(live)
    .action(async (options) => (await import('../commands/ledger')).evaluators(configFor(options), options))
}
