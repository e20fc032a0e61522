import type { Config } from '@/lib/core/config'
import { AssayError, UsageError } from '@/lib/core/errors'
import { dig, type JsonObject } from '@/lib/core/json'
import { HttpClient } from '@/lib/net/client'
import {
  type Expectation,
  KEY_USE,
  ORGANIZATION_REPORT,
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
import { asText, describeDifference, describeReport, type Row, shown } from '../verify/describe'
import { fetchKeys, readBureauUrl, readExcerpt, readSource, webUrlOf } from '../verify/sources'

interface Options {
  key?: string
  bureau?: string
  excerpt?: string
  at?: Date
}

const REPORT_ROUTE = /^\/api\/v1\/(services|organizations)\/([^/]+)\/reputation$/
const LOOPBACK = /\/\/(?:127\.0\.0\.1|\[::1\])(?=:|$)/

/** A report that is fetched from a bureau's own route must be that bureau's answer to that question. */
function questionIn(target: string): { bureau: string; asked: Expectation['asked'] } | null {
  const url = webUrlOf(target)
  const [, kind, segment] = REPORT_ROUTE.exec(url?.pathname ?? '') ?? []
  if (!url || !segment) return null
  const id = foldServiceId(new URLSearchParams(`id=${segment}`).get('id') ?? '')
  const capability = url.searchParams.get('capability') || null
  return { bureau: url.origin, asked: kind === 'services' ? { subject: id, capability } : { anchor: id } }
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

function recomputed(report: JsonObject, excerpt: Excerpt): { rows: Row[]; agrees: boolean } {
  const differences = recompute(report, excerpt)
  if (differences.length > 0) {
    const isOlder = excerpt.ledger.seq < Number(dig(report, 'ledger', 'seq'))
    const hint = isOlder ? 'The excerpt is older than the report. Fetch it again.' : ''
    return { rows: [...differences.map(describeDifference), ['Hint', hint]], agrees: false }
  }
  const unchecked =
    excerpt.scope === 'full'
      ? "the count of the subject's own requests, which lie in other subjects' entries"
      : 'the sender record, which a public excerpt leaves out'
  const rows: Row[] = [
    ['Recomputed', `every other figure follows from the ${excerpt.scope} excerpt`],
    ['Not checked', unchecked],
  ]
  return { rows, agrees: true }
}

async function check(http: HttpClient, target: string, options: Options): Promise<void> {
  const question = questionIn(target)
  const bureau = options.bureau === undefined ? (question?.bureau ?? null) : readBureauUrl(options.bureau)
  const given = options.key === undefined ? null : pinOf(options.key)
  const envelope = parseStrictly(await readSource(http, 'report', target))
  if (dig(envelope, 'run') && dig(envelope, 'services'))
    throw new VerificationError('this is a data.json, which is not signed in this version')
  const kind = dig(envelope, ORGANIZATION_REPORT.member) === undefined ? REPORT : ORGANIZATION_REPORT
  if (kind !== REPORT && options.excerpt !== undefined)
    throw new UsageError("An organization has no excerpt. Recompute each member's own report.")

  const keys = given ?? (bureau === null ? null : await fetchKeys(http, bureau))
  const report = verifyReport(envelope, kind, {
    bureau: nameOf(bureau, dig(envelope, kind.member, 'bureau')),
    keys,
    now: options.at ?? new Date(),
    asked: question?.asked,
  })
  if (isPublishedTestKey(String(dig(envelope, 'bureau_key'))))
    throw new VerificationError('it is signed with a published test key, which anyone can use')

  const kid = shown(dig(envelope, 'bureau_kid'))
  const pinnedBy = given ? ', the key that you gave' : keys ? `, which ${bureau} publishes` : ''
  const { rows, agrees } =
    options.excerpt === undefined
      ? { rows: [['Not checked', 'the figures. Give --excerpt to recompute them.']] as Row[], agrees: true }
      : recomputed(report, await readExcerpt(http, options.excerpt))
  console.log(
    asText(agrees ? 'The report verifies.' : 'The report is signed, but its figures do not follow.', [
      ...describeReport(report),
      ['Signed by', `key ${kid}${pinnedBy}`],
      ...rows,
      ['Not checked', keys ? '' : 'whose key that is: nothing pinned it. Give --key or --bureau.'],
    ]),
  )
  if (!agrees) process.exitCode = 1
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
