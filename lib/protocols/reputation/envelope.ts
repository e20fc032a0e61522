import { isObject, type JsonObject } from '../../core/json'
import { taggedText } from './canonical'
import { kidOf, type Signer, verifiesEd25519 } from './keys'
import type { KeySet, Seal } from './reports'

export const KEY_USE = 'fdbk-report-signing'
const GRACE_MS = 60_000

/** One kind of document that the bureau signs: the envelope's member that holds it, and its tag. */
export interface DocumentKind<Name extends string = string> {
  member: Name
  tag: string
}

export const REPORT = { member: 'report', tag: 'fdbk-report-v1' } as const
export const ORGANIZATION_REPORT = { member: 'organization_report', tag: 'fdbk-org-report-v1' } as const

export class VerificationError extends Error {
  override name = 'VerificationError'
}

export const UNKNOWN_KEY = 'the key is not in the pinned key set'

function holdsUnsafeNumber(value: unknown): boolean {
  if (typeof value === 'number') return !(Math.abs(value) <= 2 ** 53)
  return typeof value === 'object' && value !== null && Object.values(value).some(holdsUnsafeNumber)
}

export async function sealed<Name extends string, Document extends object>(
  signer: Signer,
  { member, tag }: DocumentKind<Name>,
  document: Document,
): Promise<Record<Name, Document> & Seal> {
  if (holdsUnsafeNumber(document)) throw new RangeError('A signed object may hold no number beyond 2^53')
  return {
    ...({ [member]: document } as Record<Name, Document>),
    bureau_key: signer.key,
    bureau_kid: kidOf(signer.key),
    bureau_sig: await signer.sign(taggedText(tag, document)),
  }
}

/** Whether an entry of a key set may verify what its bureau signs. */
export function isSigningKey({ use, status }: { use?: unknown; status?: unknown }): boolean {
  return use === KEY_USE && (status === 'current' || status === 'retired')
}

export interface Pin {
  /** The bureau that was asked. Null leaves that step out. */
  bureau: string | null
  /** The keys pinned for it. Null takes the envelope's own key on trust. */
  keys: KeySet['key_set'] | null
}

function refuseUnless(condition: unknown, reason: string): asserts condition {
  if (!condition) throw new VerificationError(reason)
}

function signedTextOf(tag: string, document: JsonObject): string {
  try {
    return taggedText(tag, document)
  } catch {
    throw new VerificationError('the signed object has no canonical form')
  }
}

/** Steps 1 to 4 of the standard's verification. Gives the signed object. Read text with `parseStrictly` first. */
export function openEnvelope(
  envelope: unknown,
  { member, tag }: DocumentKind,
  { bureau, keys }: Pin,
): JsonObject {
  refuseUnless(isObject(envelope), 'the envelope is not a JSON object')
  const { [member]: document, bureau_key: key, bureau_kid: kid, bureau_sig: signature, ...rest } = envelope
  refuseUnless(isObject(document), `the envelope has no ${member}`)
  refuseUnless(typeof key === 'string', 'the envelope has no bureau_key')
  refuseUnless(typeof kid === 'string', 'the envelope has no bureau_kid')
  refuseUnless(typeof signature === 'string', 'the envelope has no bureau_sig')
  refuseUnless(Object.keys(rest).length === 0, 'the envelope has a member that is not signed')
  refuseUnless(bureau === null || document.bureau === bureau, 'the report names another bureau')
  const isPinned = keys?.some((pinned) => pinned.kid === kid && pinned.key === key && isSigningKey(pinned))
  refuseUnless(isPinned !== false, UNKNOWN_KEY)
  refuseUnless(kid === kidOf(key), 'bureau_kid is not the id of bureau_key')
  refuseUnless(verifiesEd25519(key, signedTextOf(tag, document), signature), 'the signature does not verify')
  return document
}

export interface Expectation extends Pin {
  now: Date
  /** What was asked about. A member that is left out is not compared. */
  asked?: { subject?: string; capability?: string | null; anchor?: string }
}

/** Steps 1 to 6, for either kind of report. It throws at the first that fails. */
export function verifyReport(envelope: unknown, kind: DocumentKind, expected: Expectation): JsonObject {
  const report = openEnvelope(envelope, kind, expected)
  const timeOf = (name: string): number => {
    const time = typeof report[name] === 'string' ? Date.parse(report[name]) : Number.NaN
    refuseUnless(!Number.isNaN(time), `the report has no ${name}`)
    return time
  }
  const now = expected.now.getTime()
  refuseUnless(now <= timeOf('expires_at') + GRACE_MS, 'the report has expired')
  refuseUnless(timeOf('issued_at') <= now + GRACE_MS, 'the report was issued in the future')
  for (const [name, value] of Object.entries(expected.asked ?? {}))
    refuseUnless(
      value === undefined || (report[name] ?? null) === value,
      `the report is about another ${name}`,
    )
  return report
}
