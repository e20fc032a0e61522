import type { Config } from '@/lib/core/config'
import { AssayError, UsageError } from '@/lib/core/errors'
import { cleanText, plural } from '@/lib/core/text'
import { auditPublicly } from '@/lib/ledger/public-audit'
import { HttpClient } from '@/lib/net/client'
import { readWebUrl, URL_DEFECTS } from '@/lib/protocols/addresses'
import { auditProgress, printAudit, readKeptHead } from '../ledger-audit'

export async function auditUrl(config: Config, options: { bureau: string; head?: string }): Promise<void> {
  const url = readWebUrl(options.bureau)
  if (typeof url === 'string')
    throw new UsageError(`--bureau ${URL_DEFECTS[url]}. Give one such as https://bureau.example.`)
  const keptHead = readKeptHead(options.head)
  const http = new HttpClient(config)
  await printAudit(async () => {
    const result = await auditPublicly(http, url.origin, { keptHead, onProgress: auditProgress() })
    if (!result.latest)
      throw new AssayError(`${url.origin} has signed no head yet, so there is nothing to audit.`)
    const { seq, bureau } = result.latest.head
    const unchecked = [
      'what the entries hold, which is not public',
      `any entry after ${seq}, which no head covers yet`,
      !keptHead && 'that these are the heads which it showed before: keep the latest, and give it as --head',
      bureau !== url.origin && `that this is the bureau which the head names, ${cleanText(bureau, 200)}`,
    ]
    return {
      ...result,
      checked: [`${plural(seq, 'hash', 'hashes')} against ${plural(result.heads, 'signed head')}`],
      unchecked: unchecked.filter((line) => line !== false),
    }
  }).finally(() => http.close())
}
