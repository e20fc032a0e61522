import { dig } from '@/lib/core/json'
import { IDENTITY_REGISTRY } from './registry'

export const PROOF_PATH = '/.well-known/agent-registration.json'

/** A proof lapses after this many failed checks in a row, or this many days with no confirmation at all. */
export const PROOF_LAPSES = { misses: 3, days: 30 }

/** What a check of the host's file found. Stored and published: add, but never rename or remove. */
export const FINDINGS = {
  confirmed: 'The host names this identity.',
  not_named: "The host's file does not name this identity.",
  no_file: `The host serves no list of registrations at ${PROOF_PATH}.`,
  unreachable: 'The host did not answer.',
  disallowed: "The host's robots.txt asks us not to read its file.",
  untested: "We could not read the host's file, through no fault of its own.",
  shared_host: "A shared host's file cannot speak for one of its tenants.",
  unchecked: "The host's file has not been checked yet.",
} as const

export type Finding = keyof typeof FINDINGS

export const FINDING_IDS = Object.keys(FINDINGS) as [Finding, ...Finding[]]

const MAX_AGENT_ID = 2 ** 31 - 1

/** Null and '' are placeholders that publishers leave in, and must not be read as agent 0. */
function readAgentId(value: unknown): number | null {
  const isId = ['number', 'string'].includes(typeof value) && /^(?:\d+|0x[\da-f]+)$/i.test(String(value))
  return isId && Number(value) <= MAX_AGENT_ID ? Number(value) : null
}

/** The agents of one chain's registry that a host's file names. Null if it is no list of registrations. */
export function agentsNamedIn(document: unknown, network: string): number[] | null {
  const registrations = dig(document, 'registrations')
  if (!Array.isArray(registrations)) return null
  return registrations.flatMap((entry) => {
    const registry = dig(entry, 'agentRegistry')
    const isOurs =
      typeof registry === 'string' && registry.trim().toLowerCase() === `${network}:${IDENTITY_REGISTRY}`
    return isOurs ? (readAgentId(dig(entry, 'agentId')) ?? []) : []
  })
}
