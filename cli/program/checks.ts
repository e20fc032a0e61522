import { type Command, Option } from 'commander'
import { PROTOCOLS } from '@/lib/core/verdicts'
import { SEVERITIES } from '@/lib/policy/severities'
import { configFor, pastTime } from './options'

/** Those that anyone can run, with no instance. */
export function addCheckCommands(program: Command): void {
  program
    .command('probe')
    .description('probe one URL, honouring robots.txt; needs no database')
    .argument('<url>')
    .addOption(new Option('--protocol <name>', 'what it speaks (default: try each)').choices(PROTOCOLS))
    .option('--listing <file>', 'its Bazaar item as JSON, for the method, example input and listed terms')
    .option('--allow-private', "allow the URL's own origin to be a private address, such as localhost")
    .option('--json', 'print JSON')
    .action(async (url, options) =>
      (await import('../commands/probe')).probeUrl(configFor({ live: true }), url, options),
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
      (await import('../commands/verify')).verify(configFor({ live: true }), target, options),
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
    .action(async (path, options) => (await import('../commands/audit')).auditPath(path, options))
}
