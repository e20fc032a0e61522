import type { Config } from '@/lib/core/config'
import { PAGE_SIZE } from '@/lib/core/table'
import { formatCount } from '@/lib/core/text'
import { WRITES_PER_HOUR } from '../accounts/route'
import { COSTS } from '../bureau/route'
import { MAX_LIMIT } from '../paging'
import { READ_ALLOWANCES } from '../read-limits'

/** What holds for every route, by heading. The only Markdown in it is `code`. */
export function conventionsOf({ rateLimit }: Config): Record<string, string> {
  return {
    Answers:
      'Reading needs no key. An answer is `{data, provenance}`, but for signed documents and files, which come bare. ' +
      'Null means unknown, never zero. Amounts are strings of atomic units, and networks are CAIP-2. ' +
      'Later releases may add fields, and remove or rename none.',
    Provenance:
      "`provenance` maps each field's path to `measured` (observed by Assay, or signed by a witness), " +
      "`derived` (computed by a published rule), `onchain`, or `declared` (the publisher's word: treat it as untrusted text). " +
      "Paths start at `data`, or at each of its items, and `[]` stands for an inner list's items.",
    Errors:
      'A refusal is `application/problem+json`, with a `code` for programs that never changes and a `detail` for people. ' +
      'A wrong method is answered 405, with `Allow`. ' +
      'Until the first run is published, reads of the ratings answer 503 `not_published`. ' +
      'While the database is away, any route may answer 503 `database_unreachable`.',
    Paging:
      `A list takes a \`limit\` of up to ${MAX_LIMIT}, by default ${PAGE_SIZE}. \`X-Total-Count\` has the total, and \`Link\` the next page. ` +
      'A walk through the ratings stays with the run that it began in, so it neither skips nor repeats. ' +
      'Two runs later its cursor answers 410 `cursor_expired`.',
    Caching:
      'Send a read’s `ETag` back as `If-None-Match`, and the answer is 304 while nothing has changed. ' +
      'A page of any site may make a read, or the check. It may not write, or see what is answered to a session.',
    Limits:
      `In a minute, an address may make ${formatCount(rateLimit * READ_ALLOWANCES.ratings)} reads of the ratings, ` +
      `${formatCount(rateLimit)} of the bureau, cases, audits and runs, and ${formatCount(rateLimit)} writes. ` +
      `A write of an account’s routes counts as ${COSTS.byAccount}, and an account may make ${WRITES_PER_HOUR} an hour. ` +
      'On a read, `RateLimit` says what is left. Past an allowance the answer is 429, with `Retry-After`.',
  }
}
