import { ORGANIZATION_REPORT, REPORT, verifyReport } from '../lib/protocols/reputation/envelope'
import type { SignedOrganizationReport, SignedReport } from '../lib/protocols/reputation/reports'
import { parseStrictly } from '../lib/protocols/reputation/strict-json'
import { originOf } from './origin'
import { pinOf } from './pins'

export interface Trust {
  /** The bureau's origin, as you know it. Never take it from the report. */
  bureau: string
  /** Its Ed25519 keys, in base64. */
  pinnedKeys: readonly string[]
  /** The present, when absent. */
  now?: Date
}

export interface AboutAgent {
  subject: string
  /** When absent, the report must be of no one capability. */
  capability?: string | null
}

export interface AboutOrganization {
  anchor: string
}

/** Checks a signed report with no network. It takes the text, since parsing would hide a repeated member. */
export function verify(text: string, expected: Trust & AboutAgent): SignedReport
export function verify(text: string, expected: Trust & AboutOrganization): SignedOrganizationReport
export function verify(text: string, expected: Trust & (AboutAgent | AboutOrganization)): unknown {
  const { bureau, pinnedKeys, now = new Date() } = expected
  const pin = { bureau: originOf(bureau), keys: pinnedKeys.map(pinOf), now }
  const envelope = parseStrictly(text)
  if ('anchor' in expected) {
    verifyReport(envelope, ORGANIZATION_REPORT, { ...pin, asked: { anchor: expected.anchor } })
  } else {
    const { subject, capability = null } = expected
    verifyReport(envelope, REPORT, { ...pin, asked: { subject, capability } })
  }
  return envelope
}
