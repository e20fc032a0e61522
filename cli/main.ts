import { inspect } from 'node:util'
import { Command, CommanderError } from 'commander'
import { AssayError, UsageError } from '@/lib/core/errors'
import { log, logsJson } from '@/lib/core/log'
import { withoutSecrets } from '@/lib/core/log-secrets'
import { VERSION } from '@/lib/core/version'
import { addCheckCommands } from './program/checks'
import { addInstanceCommands } from './program/instance'
import { addKeyCommands } from './program/key'
import { addLedgerCommands } from './program/ledger'
import { addIssuerCommands, addReporterCommands, addReviewerCommands } from './program/parties'
import { addRefundCommands } from './program/refunds'

const program = new Command('assay')
  .description('Ratings of AI agent services, from nightly probes.')
  .version(VERSION)
  .configureOutput({ outputError: (text, write) => (logsJson() ? log.error(text) : write(text)) })
  .exitOverride()

// Each command loads its own modules, so that `probe` needs no database code and starts quickly.
addInstanceCommands(program)
addCheckCommands(program)
addLedgerCommands(program)
addKeyCommands(program)
addReporterCommands(program)
addIssuerCommands(program)
addReviewerCommands(program)
addRefundCommands(program)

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
