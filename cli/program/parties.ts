import { type Command, Option } from 'commander'
import { ISSUER_ROLES } from '@/lib/protocols/ap2/policy'
import { configFor, live } from './options'

export function addReporterCommands(program: Command): void {
  const reporters = program.command('reporters').description('choose whose evidence the bureau accepts')

  reporters
    .command('list')
    .description('list the reporters and their keys')
    .addOption(live)
    .action(async (options) => (await import('../commands/reporters')).list(configFor(options)))

  reporters
    .command('add')
    .description("list a reporter, or replace a listed one's key")
    .argument('<origin>', 'such as https://gateway.example')
    .argument('<key>', 'an Ed25519 public key in base64 or base58, or an EVM address')
    .addOption(live)
    .action(async (id, key, options) =>
      (await import('../commands/reporters')).add(configFor(options), { id, key }),
    )

  reporters
    .command('remove')
    .description('accept no more from a reporter; what it has reported stays')
    .argument('<origin>')
    .addOption(live)
    .action(async (id, options) => (await import('../commands/reporters')).remove(configFor(options), id))
}

export function addIssuerCommands(program: Command): void {
  const issuers = program
    .command('issuers')
    .description('choose whose AP2 mandates and receipts the bureau trusts')
  const role = (): Option => new Option('--role <name>', 'what the keys sign').choices(ISSUER_ROLES)

  issuers
    .command('list')
    .description('list the issuers and their keys')
    .addOption(live)
    .action(async (options) => (await import('../commands/issuers')).list(configFor(options)))

  issuers
    .command('add')
    .description("trust an issuer's keys, beside any that it has")
    .argument('<origin>', 'such as https://pay.example')
    .argument('<keys>', 'a public P-256 JWK or a JWKS, as a file or as JSON')
    .addOption(role().makeOptionMandatory())
    .addOption(live)
    .action(async (id, keys, options) =>
      (await import('../commands/issuers')).add(configFor(options), { id, keys, role: options.role }),
    )

  issuers
    .command('remove')
    .description("stop trusting an issuer's keys; receipts that rest on them stop counting")
    .argument('<origin>')
    .addOption(role())
    .option('--key <thumbprint>', 'only this key')
    .addOption(live)
    .action(async (id, options) =>
      (await import('../commands/issuers')).remove(configFor(options), id, options),
    )
}

export function addReviewerCommands(program: Command): void {
  const reviewers = program.command('reviewers').description('choose who rules on disputes and complaints')
  const WHO = "a wallet's address, NETWORK:ADDRESS for a smart wallet, or an account id"

  reviewers
    .command('list')
    .description('list the reviewers and their wallets')
    .addOption(live)
    .action(async (options) => (await import('../commands/reviewers')).list(configFor(options)))

  reviewers
    .command('add')
    .description('name a reviewer, or rename one')
    .argument('<who>', WHO)
    .requiredOption('--name <name>', 'the name that their rulings carry in public')
    .addOption(live)
    .action(async (who, options) =>
      (await import('../commands/reviewers')).add(configFor(options), { who, name: options.name }),
    )

  reviewers
    .command('remove')
    .description('take no more rulings from a reviewer; those given stay')
    .argument('<who>', WHO)
    .addOption(live)
    .action(async (who, options) => (await import('../commands/reviewers')).remove(configFor(options), who))
}
