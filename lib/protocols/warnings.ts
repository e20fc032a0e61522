/** Defects that are worth telling a publisher, and that change no verdict. */
export const WARNINGS = {
  bad_header: 'The PAYMENT-REQUIRED header is unreadable; version 2 clients stop there.',
  large_header: 'The PAYMENT-REQUIRED header passes 16 KiB, where default Node.js clients fail.',
  bad_option: 'A payment option is incomplete or has a malformed price.',
  no_options: 'The listing gives no usable payment option.',
  no_timeout: 'A payment option has no maxTimeoutSeconds.',
  no_resource: 'The terms name no resource.',
  unknown_version: 'The listing names no known x402 version.',
  unknown_method: 'The listing names an unknown HTTP method.',
  example_too_large: "The listing's example input is too large to send.",
  no_description: 'The listing has no description.',
  deprecated: 'The publisher marks this entry as deprecated.',
  unusable_remote: 'One of the listed URLs cannot be probed.',
  too_many_remotes: 'The listing has more URLs than we read.',
  template_remote: 'One of the listed URLs is a template with no value filled in, and is not probed.',
  nonstandard_file: "The registration file does not use ERC-8004's type and field names.",
  tools_unavailable: 'The handshake worked, but tools/list failed.',
  tools_incomplete: 'The tool list did not end within our limits.',
  tools_too_large: 'The tool list is too large or too deeply nested to audit.',
  bad_tool: 'A tool lacks a name or an inputSchema, and is not counted.',
  incomplete_card: 'The card lacks a field that A2A requires.',
} as const

export type Warning = keyof typeof WARNINGS
