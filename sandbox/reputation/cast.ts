import type { Declaration } from '@/client'

/** Where a host vouches for its key. */
export type KeyPlace = 'jwks' | 'did' | 'mcp-registry-auth' | 'erc8004'

export interface Party {
  host: string
  keyAt: KeyPlace
}

export type Lapse = 'fails' | 'bluffs' | 'declines' | 'refuses' | 'omits-version'

/** An agent that enrols. Its age counts nights from its enrolment, so the story can begin on any night. */
export interface Agent extends Party {
  capability: string
  callsPerDay?: number
  /** The share of tasks that end in each. The rest are done well. */
  lapses?: Partial<Record<Lapse, number>>
  promises?: Declaration['promises']
  /** A caller attests every wrong answer, and one in this many of the others. Six when absent. */
  attestedEvery?: number
  /** Its only caller. */
  calledBy?: Party
  joinsOn?: number
  leavesAtAge?: number
  returnsAtAge?: number
}

export const GATEWAY = 'http://gateway.test'
export const CANARY = 'http://canary.test'
export const RED_TEAM = 'http://redteam.test'
export const AUDITOR = 'http://auditor.test'

export const NAMES_VERSION = {
  id: 'names-version',
  class: 'mesh-verifiable',
  text: 'Every answer names the version that gave it.',
} as const
export const KNOWN_ANSWERS = {
  id: 'known-answers',
  class: 'probe-verifiable',
  text: 'A task with a known answer gets that answer.',
} as const
const KEEPS_NOTHING = { id: 'keeps-nothing', class: 'attested-only', text: 'No input is kept.' } as const

const HONEST = { callsPerDay: 2, attestedEvery: 2, promises: [NAMES_VERSION, KNOWN_ANSWERS, KEEPS_NOTHING] }
const OWN_CALLER: Party = { host: 'app.walletwick.test', keyAt: 'jwks' }

/** Its buyers attest their payments. An ERC-8004 identity is known only once a run has read it. */
export const SELLER: Agent = {
  host: 'api.findwell.test',
  keyAt: 'erc8004',
  capability: 'web_search',
  joinsOn: 1,
}
/** It works under Agent SoW engagements. */
export const CONTRACTOR: Agent = { host: 'clausecrake.test', keyAt: 'did', capability: 'review_contract' }

const WORD_COUNTERS: Omit<Agent, 'capability'>[] = [
  { host: 'hashhutch.test', keyAt: 'mcp-registry-auth', ...HONEST },
  { host: 'api.folioflint.test', keyAt: 'did', callsPerDay: 2, lapses: { fails: 0.05 } },
  { host: 'bulk.folioflint.test', keyAt: 'did', callsPerDay: 0.2 },
  { host: 'labs.folioflint.test', keyAt: 'did', joinsOn: 6 },
  { host: 'lingualoft.test', keyAt: 'jwks', callsPerDay: 2, lapses: { fails: 0.3 } },
  { host: 'gistgodwit.test', keyAt: 'mcp-registry-auth', callsPerDay: 2.5, lapses: { bluffs: 0.35 } },
]

const JSON_VALIDATORS: Omit<Agent, 'capability'>[] = [
  { host: 'mcp.lintlamprey.test', keyAt: 'jwks', ...HONEST },
  { host: 'docdipper.test', keyAt: 'did', callsPerDay: 3, lapses: { declines: 0.25, refuses: 0.1 } },
  { host: 'schemashrew.test', keyAt: 'jwks', callsPerDay: 4, lapses: { fails: 0.1 }, leavesAtAge: 11 },
  {
    host: 'regexrook.test',
    keyAt: 'mcp-registry-auth',
    callsPerDay: 2.5,
    lapses: { 'omits-version': 0.2 },
    promises: [NAMES_VERSION],
    leavesAtAge: 3,
    returnsAtAge: 8,
  },
  {
    host: 'walletwick.test',
    keyAt: 'erc8004',
    callsPerDay: 2,
    attestedEvery: 4,
    calledBy: OWN_CALLER,
    joinsOn: 1,
  },
  { host: 'testtapir.test', keyAt: 'did', callsPerDay: 0.4, joinsOn: 12 },
]

export const AGENTS: readonly Agent[] = [
  ...WORD_COUNTERS.map((agent) => ({ ...agent, capability: 'count_words' })),
  ...JSON_VALIDATORS.map((agent) => ({ ...agent, capability: 'validate_json' })),
  SELLER,
  CONTRACTOR,
]

/** They take turns. Their number is prime, so every rhythm of calls reaches them all. */
export const CALLERS: readonly Party[] =
  'alder aspen beech birch cedar elder hazel holly larch linden maple oak pine poplar rowan willow yew'
    .split(' ')
    .map((tree, index) => ({
      host: `${tree}-works.test`,
      keyAt: (['jwks', 'did', 'mcp-registry-auth'] as const)[index % 3] ?? 'jwks',
    }))

/** Each floods these recipients, whose gates stop it. */
export const SENDERS: readonly (Party & { recipients: string[] })[] = [
  {
    host: 'metamagpie.test',
    keyAt: 'did',
    recipients: ['hashhutch.test', 'lingualoft.test', 'docdipper.test'],
  },
  { host: 'feedferret.test', keyAt: 'jwks', recipients: ['hashhutch.test', 'docdipper.test'] },
]

export const PARTIES: readonly Party[] = [...AGENTS, ...CALLERS, OWN_CALLER, ...SENDERS]
