import { claimPath, withQuery } from '@/lib/core/paths'
import { formatList } from '@/lib/core/text'
import { isRepository, POWERS, type ProofKind, ROLES, type Role } from './proofs'

export const TOKEN_KINDS = ['domain', 'path', 'repository'] as const satisfies ProofKind[]
export type TokenKind = (typeof TOKEN_KINDS)[number]

export const CLAIM_RULES = {
  pendingPerAccount: 20,
  newAccountsPerHour: 10,
  checksPerMinute: { ofClaim: 6, ofHost: 30 },
  fileBytes: 256 * 1024,
  /** Nights in a row without an answer, after which a proof lapses. */
  missesToLapse: 3,
  /** For how long a lapsed token is still looked for each night. */
  lapsedDays: 30,
  /** For how long an account with a key is kept if it proves nothing. */
  unprovenDays: 7,
} as const

/** Where a token may be published, and what to publish there. */
export type Place = { kind: 'dns'; name: string; value: string } | { kind: 'file'; url: string; body: string }

/** `gone` is a clear answer without the proof, and `unreachable` no answer. `unknown` is our own fault. */
export const OUTCOMES = ['holds', 'gone', 'unreachable', 'unknown'] as const

/** What a check found at one place. */
export interface Finding {
  /** A DNS name or a URL. */
  place: string
  outcome: (typeof OUTCOMES)[number]
  finding: string
}

export function addressOf(place: Place): string {
  return place.kind === 'dns' ? place.name : place.url
}

export function proofPath(id: number): string {
  return `/claims/${id}`
}

/** The page that offers the proofs of a service or a repository. */
export function offersPath(subject: string): string {
  return isRepository(subject) ? withQuery(claimPath(), { repository: subject }) : claimPath(subject)
}

/** It completes "You can …". */
export function describePowers(role: Role): string {
  return formatList(ROLES[role].powers.map((power) => POWERS[power]))
}
