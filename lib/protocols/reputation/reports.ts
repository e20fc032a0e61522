// What the bureau signs and answers. A ratio is null when there is nothing to divide by.
import type { Action, Position } from './entries'
import type { PromiseClass, StopClass } from './outcomes'
import type { Exclusion } from './policy'

export type EnrolmentState = 'UNENROLLED' | 'UNPROVEN' | 'RATED' | 'WITHDRAWN'

/** The bound and the mean are withheld until the capability has been RATED. */
export interface Quality {
  lcb?: number
  mean?: number
  n_eff: number
}

export interface Candor {
  decline_rate: number | null
  silent_failure_rate: number | null
  refusals: {
    count_90d: number
    caller_anchors: number
    top_caller_share: number | null
    corroborated_share: number | null
  }
}

export interface Facts {
  /** The calls and nights that the two shares are of. */
  observations_90d: number
  reachability_90d: number | null
  latency_ms: { p50: number; p95: number } | null
  contract_violations_90d: number
  unstated_refusals_90d: number
  unavailable_90d: number | null
  /** Tasks that waited on their caller. */
  input_required_90d: number
}

export interface Evidence {
  half_life_days: number
  events: number
  oldest: string | null
  newest: string | null
  attester_anchors: number
  top_anchor_share: number
  /** As the two above, but over the whole pool's weight, since derived outcomes have no attester. */
  caller_anchors: number
  top_caller_share: number
  probe_share: number
  value_judgment_share: number
  portfolio_prior: false
  /** Verdicts that were recorded and kept out of the pool, by reason. */
  excluded: Partial<Record<Exclusion, number>>
}

export interface PromiseRecord {
  id: string
  class: PromiseClass
  /** Null once the text has been removed. */
  text: string | null
  held_90d: number | null
  checks_90d: number
  /** No longer declared. It stays for as long as it has checks in the window. */
  retired?: true
}

export interface SenderRecord {
  window_days: number
  threshold_refusers: number
  /** By any service of the anchor. A report for a past time has none. */
  witnessed_requests?: number
  classes: Partial<Record<StopClass, { count: number; refusers: number; top_refuser_share: number }>>
}

export interface Issued {
  formula_version: string
  policy_version: string
  /** The last entry that the figures could take in. */
  ledger: Position
  bureau: string
  issued_at: string
  expires_at: string
  /** When it was really signed, if it answers for a past time. */
  reissued_at?: string
}

/** Quality, candor and evidence are there only for a capability of an agent that has enrolled. */
export interface Report extends Issued {
  subject: string
  anchor: string
  capability: string | null
  /** With no capability, RATED means that at least one is. */
  enrollment: EnrolmentState
  enrolled_at?: string
  withdrew_at?: string
  withdrawal_effective_at?: string
  /** In a report with no capability: those that can be asked for, the best evidenced first. */
  capabilities?: { capability: string; state: EnrolmentState; n_eff: number }[]
  quality?: Quality
  candor?: Candor
  evidence?: Evidence
  promises?: PromiseRecord[]
  facts: Facts
  sender: SenderRecord
}

/** A capability's score, with the context that must go wherever it does. */
export interface Standing
  extends Pick<Evidence, 'attester_anchors' | 'top_anchor_share' | 'value_judgment_share'> {
  capability: string
  state: EnrolmentState
  lcb?: number
  n_eff: number
}

export interface Member {
  subject: string
  basis: 'anchor'
  member_since: string
  enrollment: EnrolmentState
  capabilities?: Standing[]
  portfolio_prior?: false
}

export interface OrganizationReport extends Issued {
  anchor: string
  anchor_kind: 'domain'
  members: Member[]
  /** Always empty: a service cannot leave its domain, so a withdrawn one stays a member. */
  former_members_90d: []
  counts: Record<EnrolmentState | 'joined_90d', number>
  facts: { contract_violations_90d: number }
  self_dealing_excluded_90d: number
  sender: SenderRecord
}

export interface Seal {
  bureau_key: string
  bureau_kid: string
  bureau_sig: string
}

export type SignedReport = Seal & { report: Report }
export type SignedOrganizationReport = Seal & { organization_report: OrganizationReport }

export interface KeySet {
  bureau: string
  keys: string[]
  key_set: { kid: string; key: string; status: 'current' | 'retired'; use: string }[]
}

/** What a submission put in the ledger. */
export interface Receipt {
  submission: string
  entries: (Position & { action: Action; excluded: string | null })[]
  /** Items that an earlier submission had already recorded. */
  duplicates: number
}
