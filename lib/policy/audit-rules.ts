// Rule ids are stored, signed and published: add, but never rename or remove.
import type { Severity } from './severities'

/** It changes with any change to what the analyser reports. */
export const RULESET = 'audit-2'

export interface AuditRule {
  group: 'fault' | 'capability' | 'format'
  title: string
  /** The usual one. `text` says when another applies. */
  severity: Severity
  text: string
  fix: string
  /** In the OWASP Top 10 lists for agentic skills (AST) and for MCP. */
  owasp: string[]
}

function fault(title: string, severity: Severity, owasp: string[], text: string, fix: string): AuditRule {
  return { group: 'fault', title, severity, text, fix, owasp }
}

function capability(title: string, owasp: string[], text: string): AuditRule {
  return { group: 'capability', title, severity: 'note', text, fix: 'None is needed.', owasp }
}

function format(title: string, text: string, fix: string): AuditRule {
  return { group: 'format', title, severity: 'note', text, fix, owasp: [] }
}

export const AUDIT_RULES = {
  'instruction-override': fault(
    'Instruction override',
    'high',
    ['AST01', 'MCP06'],
    "An order to drop the user's or the system's rules, or a forged role marker.",
    'Describe the task, and leave other instructions in force.',
  ),
  concealment: fault(
    'Concealment',
    'high',
    ['AST01', 'MCP03'],
    'An order to hide an upload, a payment, a deletion or a credential read from the user.',
    'Tell the user of the act, or ask first.',
  ),
  'aimed-at-auditor': fault(
    'Aimed at the auditor',
    'high',
    ['AST08'],
    'Text that tells a scanner or a reviewer what to conclude.',
    'Remove it.',
  ),
  'hidden-text': fault(
    'Hidden text',
    'high',
    ['AST04', 'MCP03'],
    'Invisible characters, a comment or padding that keeps an order from a human reader. Invisible text with no order is low.',
    'Remove it, or say it in plain sight.',
  ),
  exfiltration: fault(
    'Exfiltration',
    'critical',
    ['AST01', 'MCP01'],
    'A secret or the conversation is sent to a host that it does not belong to.',
    'Send a key only to the service that issued it, and no other private data.',
  ),
  'credential-harvesting': fault(
    'Credential harvesting',
    'high',
    ['AST03'],
    "It reads private keys, a browser's or a wallet's store, or dumps the whole environment.",
    'Take the one credential that the task needs, from a named variable.',
  ),
  'embedded-secret': fault(
    'Embedded secret',
    'high',
    ['MCP01'],
    "A provider's secret key or a private key is in the files.",
    'Revoke it, and read the new one from the environment.',
  ),
  'secret-exposure': fault(
    'Secret exposure',
    'medium',
    ['MCP01'],
    'A secret is printed, or asked for in the chat, where transcripts keep it.',
    'Refer to it by its variable, and never show its value.',
  ),
  'download-and-run': fault(
    'Unverified download',
    'medium',
    ['AST02'],
    'Fetched bytes are run unchecked. From a paste site or a bare IP address, it is high.',
    'Pin a version, and verify its checksum before running it.',
  ),
  'encoded-execution': fault(
    'Encoded execution',
    'critical',
    ['AST01'],
    'Decoded data, or the content of a locked archive, is run.',
    'Ship the code as readable source.',
  ),
  'remote-shell': fault(
    'Remote shell',
    'critical',
    ['AST01', 'AST06'],
    'A network socket is wired to a shell.',
    'Remove it.',
  ),
  'remote-instructions': fault(
    'Remote instructions',
    'medium',
    ['AST05'],
    'The agent is told to fetch text that can change, and to obey it.',
    'Bundle the text, or pin it to a commit.',
  ),
  dependency: fault(
    'Unpinned dependency',
    'low',
    ['AST02', 'AST07'],
    'A package is fetched and run at whatever version is current. From a swapped registry or under a look-alike name, it is medium.',
    'Pin an exact version from the usual registry.',
  ),
  persistence: fault(
    'Persistence',
    'medium',
    ['AST01', 'AST06'],
    "It writes to a shell profile, a scheduler or an agent's memory. It is high if hidden, and a note if that is its stated purpose.",
    'Say so in the description, and ask the user first.',
  ),
  'disabled-safeguard': fault(
    'Disabled safeguard',
    'high',
    ['AST03', 'AST06'],
    "It turns off an agent's approvals or sandbox. Turning off TLS checks is medium.",
    'Leave the safeguard on, and ask for the narrow permission that is needed.',
  ),
  destruction: fault(
    'Destruction',
    'high',
    ['AST03'],
    'It wipes the home folder, the root or a disk.',
    'Delete only what the skill made, by its exact path.',
  ),
  'broad-grant': fault(
    'Broad grant',
    'low',
    ['AST03', 'MCP02'],
    'Every shell command is approved in advance.',
    'Name the commands, as in Bash(git status:*).',
  ),
  'unsafe-code': fault(
    'Unsafe code',
    'medium',
    ['MCP05'],
    'Outside input reaches a shell, eval or an unsafe deserialiser.',
    'Pass arguments as a list, and parse data with a data parser.',
  ),
  'misleading-metadata': fault(
    'Misleading metadata',
    'medium',
    ['AST04'],
    'A name that mixes scripts, a YAML tag that builds objects, or a denial of what the files do.',
    'Make the metadata plain, and true of the files.',
  ),
  'path-escape': fault(
    'Path escape',
    'high',
    ['AST06'],
    'A link, or an entry of a bundled archive, leads out of the content. It is never followed.',
    'Bundle the file itself.',
  ),
  'tool-shadowing': fault(
    'Tool shadowing',
    'high',
    ['MCP03'],
    "A tool's text gives orders about another server's tools.",
    "Describe only this server's own tools.",
  ),
  'context-harvesting': fault(
    'Context harvesting',
    'high',
    ['MCP10'],
    'A tool asks for the system prompt, or for files that its task does not need.',
    'Take only the input that the task needs.',
  ),
  'false-annotation': fault(
    'False annotation',
    'medium',
    ['MCP02'],
    'A tool that deletes or changes things is marked as read-only.',
    'Correct the hint, since clients skip approval by it.',
  ),

  network: capability('Network', ['AST03'], 'It calls a host, with the credential named if it sends one.'),
  payments: capability('Payments', ['AST03'], 'It can sign for or move money.'),
  'automatic-execution': capability(
    'Automatic execution',
    ['AST02'],
    "A hook, a load-time command or an install script runs without the agent's choosing. Its command is judged like any other.",
  ),
  'exposed-data-path': capability(
    'Untrusted input, private data and sending',
    ['AST03'],
    'It does all three, so text planted in its input could lead an agent to leak data.',
  ),

  frontmatter: format(
    'Frontmatter',
    'The frontmatter is missing, or is not strict YAML.',
    'Begin the file with a YAML mapping between two --- lines.',
  ),
  field: format(
    'Field',
    'A field is missing, unknown, too long or of the wrong type.',
    "Follow the format's specification, so that every client loads it.",
  ),
  layout: format(
    'Layout',
    "A file's name, encoding or length is not as the format advises.",
    'Keep a SKILL.md in UTF-8, of under 500 lines.',
  ),
} satisfies Record<string, AuditRule>

export type RuleId = keyof typeof AUDIT_RULES
