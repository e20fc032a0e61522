import type { Config } from '@/lib/core/config'
import { UsageError } from '@/lib/core/errors'
import { usdOf } from '@/lib/core/money'
import { PROTOCOL_LABELS, type Protocol, REASONS } from '@/lib/core/verdicts'
import { HttpClient } from '@/lib/net/client'
import type { ProbeResult } from '@/lib/probes/probe'
import { probeOnce } from '@/lib/probes/probe-once'
import { readWebUrl, URL_DEFECTS } from '@/lib/protocols/addresses'
import { describeObservation } from '@/lib/protocols/describe'
import type { Observation } from '@/lib/protocols/observation'
import { WARNINGS } from '@/lib/protocols/warnings'
import { isCeiling, kindOf } from '@/lib/protocols/x402/options'
import { countsAgainstUptime, IN_UPTIME, outcomeOf } from '@/lib/scoring/uptime'
import { readListingFile } from '../listing-file'

interface Options {
  protocol?: Protocol
  listing?: string
  allowPrivate?: boolean
  json?: boolean
}

type Result = ProbeResult & { protocol: Protocol }

const UNKNOWN: Record<Protocol, object> = {
  mcp: { toolCount: null },
  a2a: { skillCount: null, signature: null },
  x402: { amount: null, priceDrift: null },
}

const UNPUBLISHED = { isRelayed: undefined }

/** The first payment option, spelt out beside the list. */
function headlineTerms(observation: Observation | null): object {
  const option = observation?.protocol === 'x402' ? observation.options[0] : undefined
  if (observation?.protocol !== 'x402' || !option) return {}
  const listedAmount =
    observation.listedOptions.find((listed) => kindOf(listed) === kindOf(option))?.amount ?? null
  return { ...option, amountIsCeiling: isCeiling(option), usdPrice: usdOf(option), listedAmount }
}

function asJson(url: URL, { observation, ...result }: Result): string {
  const verdict = { url: url.href, ...result, countsAgainstUptime: countsAgainstUptime(result.reason) }
  return JSON.stringify(
    {
      ...verdict,
      ...UNKNOWN[result.protocol],
      ...observation,
      ...headlineTerms(observation),
      ...UNPUBLISHED,
    },
    null,
    2,
  )
}

function asText(url: URL, result: Result, { allowPrivate }: Options): string {
  const { protocol, verdict, reason, detail, status, latencyMs, warnings, observation, excerpt, curl } =
    result
  const rows: [string, string][] = [
    ['Reason', `${REASONS[reason].text}${detail && ` (${detail})`}`],
    ['Uptime', IN_UPTIME[outcomeOf(reason)].toLowerCase()],
    ['Answer', status === null ? '' : `HTTP ${status}${latencyMs === null ? '' : ` in ${latencyMs} ms`}`],
    ...describeObservation(observation),
    ...warnings.map((warning): [string, string] => ['Warning', WARNINGS[warning]]),
    ['Excerpt', verdict === 'confirmed' ? '' : excerpt],
    [
      'Hint',
      reason === 'private_address' && !allowPrivate
        ? 'To probe a server of your own, add --allow-private.'
        : '',
    ],
    ['Repeat', curl],
  ]
  const lines = rows.filter(([, value]) => value).map(([label, value]) => `  ${label.padEnd(11)}${value}`)
  return [`${verdict}: ${PROTOCOL_LABELS[protocol]} at ${url.href}`, ...lines].join('\n')
}

export async function probeUrl(config: Config, address: string, options: Options): Promise<void> {
  const url = readWebUrl(address)
  if (typeof url === 'string')
    throw new UsageError(`The address ${URL_DEFECTS[url]}. Give one such as https://example.com/mcp.`)
  const listings = options.listing === undefined ? [] : [await readListingFile(options.listing)]
  const http = new HttpClient(config)
  try {
    const trustedOrigin = options.allowPrivate ? url.origin : undefined
    const result = await probeOnce(config, http, { url, protocol: options.protocol, listings, trustedOrigin })
    console.log(options.json ? asJson(url, result) : asText(url, result, options))
  } finally {
    await http.close()
  }
}
