import type { Config } from '@/lib/core/config'
import { AssayError, UsageError } from '@/lib/core/errors'
import { dig, type JsonObject } from '@/lib/core/json'
import { HttpClient } from '@/lib/net/client'
import { AUDIT_REPORT } from '@/lib/policy/audits'
import {
  type DocumentKind,
  type Expectation,
  KEY_USE,
  ORGANIZATION_REPORT,
  openEnvelope,
  type Pin,
  REPORT,
  VerificationError,
  verifyReport,
} from '@/lib/protocols/reputation/envelope'
import type { Excerpt } from '@/lib/protocols/reputation/excerpts'
import { isPublishedTestKey, isWallet, kidOf, normalKey } from '@/lib/protocols/reputation/keys'
import { parseStrictly } from '@/lib/protocols/reputation/strict-json'
import { foldServiceId } from '@/lib/protocols/service-id'
import { recompute } from '@/lib/scoring/reputation/recompute'
import { checkAudit } from '../verify/audit'
import { asText, type Checked, describeDifference, describeReport, type Row, shown } from '../verify/describe'
import { fetchKeys, readBureauUrl, readExcerpt, readSource, webUrlOf } from '../verify/sources'

interface Options {
  key?: string
  bureau?: string
  excerpt?: string
  content?: string
  at?: Date
}

interface Question {
  bureau: string
  /** Where the signed answer is. */
  url: string
  asked?: Expectation['asked']
  auditId?: number
}

// An audit's page, its record in the API, or its signed report.
const AUDIT_ROUTE = /^(?:\/api\/v1)?\/audits\/(\d{1,9})(?:\/report)?\/?$/
const REPORT_ROUTE = /^\/api\/v1\/(services|organizations)\/([^/]+)\/reputation$/
const LOOPBACK = /\/\/(?:127\.0\.0\.1|\[::1\])(?=:|$)/

/** A report that is fetched from a bureau's own route must be that bureau's answer to that question. */
function questionIn(target: string): Question | null {
  const url = webUrlOf(target)
  const [, audit] = AUDIT_ROUTE.exec(url?.pathname ?? '') ?? []
  if (url && audit)
    return { bureau: url.origin, url: `${url.origin}/api/v1/audits/${audit}/report`, auditId: Number(audit) }
  const [, kind, segment] = REPORT_ROUTE.exec(url?.pathname ?? '') ?? []
  if (!url || !segment) return null
  const id = foldServiceId(new URLSearchParams(`id=${segment}`).get('id') ?? '')
  const capability = url.searchParams.get('capability') || null
  const asked = kind === 'services' ? { subject: id, capability } : { anchor: id }
  return { bureau: url.origin, url: target, asked }
}

function pinOf(given: string): Pin['keys'] {
  const key = normalKey(given.trim())
  if (!key || isWallet(key))
    throw new UsageError('--key must be an Ed25519 public key in base64, as /api/bureau-key gives it.')
  return [{ kid: kidOf(key), key, status: 'current', use: KEY_USE }]
}

/** One machine has several names. */
function nameOf(bureau: string | null, named: unknown): string | null {
  const plain = (url: string): string => url.replace(LOOPBACK, '//localhost')
  return bureau !== null && typeof named === 'string' && plain(named) === plain(bureau) ? named : bureau
}

function recomputed(report: JsonObject, excerpt: Excerpt): Omit<Checked, 'about'> {
  const differences = recompute(report, excerpt)
  if (differences.length > 0) {
    const isOlder = excerpt.ledger.seq < Number(dig(report, 'ledger', 'seq'))
    const hint = isOlder ? 'The excerpt is older than the report. Fetch it again.' : ''
    return {
      rows: [...differences.map(describeDifference), ['Hint', hint]],
      problem: 'its figures do not follow',
    }
  }
  const unchecked =
    excerpt.scope === 'full'
      ? "the count of the subject's own requests, which lie in other subjects' entries"
      : 'the sender record, which a public excerpt leaves out'
  const rows: Row[] = [
    ['Recomputed', `every other figure follows from the ${excerpt.scope} excerpt`],
    ['Not checked', unchecked],
  ]
  return { rows }
}

async function checkFigures(http: HttpClient, report: JsonObject, { excerpt }: Options): Promise<Checked> {
  const about = describeReport(report)
  return excerpt === undefined
    ? { about, rows: [['Not checked', 'the figures. Give --excerpt to recompute them.']] }
    : { about, ...recomputed(report, await readExcerpt(http, excerpt)) }
}

function kindOf(envelope: unknown, question: Question | null, { excerpt, content }: Options): DocumentKind {
  if (dig(envelope, 'run') && dig(envelope, 'services'))
    throw new VerificationError('this is a data.json, which is not signed in this version')
  const holds = ({ member }: DocumentKind): boolean => dig(envelope, member) !== undefined
  const isAudit = question ? question.auditId !== undefined : holds(AUDIT_REPORT)
  const kind = isAudit ? AUDIT_REPORT : holds(ORGANIZATION_REPORT) ? ORGANIZATION_REPORT : REPORT
  if (isAudit && excerpt !== undefined)
    throw new UsageError('An audit has no excerpt. Give --content instead.')
  if (!isAudit && content !== undefined)
    throw new UsageError('--content is for an audit report, and this is none.')
  if (kind !== REPORT && excerpt !== undefined)
    throw new UsageError("An organization has no excerpt. Recompute each member's own report.")
  return kind
}

async function check(http: HttpClient, target: string, options: Options): Promise<void> {
  const question = questionIn(target)
  const bureau = options.bureau === undefined ? (question?.bureau ?? null) : readBureauUrl(options.bureau)
  const given = options.key === undefined ? null : pinOf(options.key)
  const envelope = parseStrictly(await readSource(http, 'report', question?.url ?? target))
  const kind = kindOf(envelope, question, options)

  const keys = given ?? (bureau === null ? null : await fetchKeys(http, bureau))
  const pin = { bureau: nameOf(bureau, dig(envelope, kind.member, 'bureau')), keys }
  const report =
    kind === AUDIT_REPORT
      ? openEnvelope(envelope, kind, pin)
      : verifyReport(envelope, kind, { ...pin, now: options.at ?? new Date(), asked: question?.asked })
  if (isPublishedTestKey(String(dig(envelope, 'bureau_key'))))
    throw new VerificationError('it is signed with a published test key, which anyone can use')

  const kid = shown(dig(envelope, 'bureau_kid'))
  const pinnedBy = given ? ', the key that you gave' : keys ? `, which ${bureau} publishes` : ''
  const { about, rows, problem } =
    kind === AUDIT_REPORT
      ? await checkAudit(report, { id: question?.auditId, content: options.content })
      : await checkFigures(http, report, options)
  console.log(
    asText(problem ? `The report is signed, but ${problem}.` : 'The report verifies.', [
      ...about,
      ['Signed by', `key ${kid}${pinnedBy}`],
      ...rows,
      ['Not checked', keys ? '' : 'whose key that is: nothing pinned it. Give --key or --bureau.'],
    ]),
  )
  if (problem) process.exitCode = 1
}

export async function verify(config: Config, target: string, options: Options): Promise<void> {
  const http = new HttpClient({ ...config, timeoutMs: Math.max(config.timeoutMs, 60_000) })
  try {
    await check(http, target, options)
  } catch (error) {
    if (!(error instanceof VerificationError)) throw error
    const hint = error.message.endsWith('expired') ? ' To check it as of an earlier time, give --at.' : ''
    throw new AssayError(`The report does not verify: ${error.message}.${hint}`)
  } finally {
    await http.close()
  }
}
