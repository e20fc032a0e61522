import type { Command } from 'commander'
import { configFor, live } from './options'

export function addKeyCommands(program: Command): void {
  const key = program.command('key').description("manage the bureau's signing keys")

  key
    .command('show')
    .description('list the public keys')
    .addOption(live)
    .action(async (options) => (await import('../commands/key')).show(configFor(options)))

  key
    .command('rotate')
    .description('sign with a new key; what the old one signed still verifies')
    .addOption(live)
    .action(async (options) => (await import('../commands/key')).rotate(configFor(options)))

  key
    .command('revoke')
    .description('drop a retired key from the key set; what it signed no longer verifies')
    .argument('<kid>', "the key's id")
    .addOption(live)
    .action(async (kid, options) => (await import('../commands/key')).revoke(configFor(options), kid))
}
