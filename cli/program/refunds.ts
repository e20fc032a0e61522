import type { Command } from 'commander'
import { configFor, live } from './options'

export function addRefundCommands(program: Command): void {
  const refunds = program.command('refunds').description('see what is owed to buyers of audits')

  refunds
    .command('list')
    .description('list the refunds that are due')
    .addOption(live)
    .action(async (options) => (await import('../commands/refunds')).list(configFor(options)))

  refunds
    .command('record')
    .description('record a refund that you have sent, once the chain shows it')
    .argument('<order>', "the order's id")
    .argument('<transaction>', "the refund's hash or signature")
    .addOption(live)
    .action(async (order, transaction, options) =>
      (await import('../commands/refunds')).record(configFor(options), { order, transaction }),
    )
}
