import { z } from 'zod'
import { isCheckedEvmAddress, isSolanaAddress } from './address-checks'
import { UsageError } from './errors'
import { LOG_FORMATS, LOG_LEVELS } from './log'
import { dollarsAsUsdc } from './money'
import { EVM_ADDRESS, normalAddress, SOLANA_ADDRESS } from './networks'
import { wholeNumber } from './numbers'

export type Environment = Record<string, string | undefined>

const SOURCE_NAMES = [
  'bazaar',
  'mcp-registry',
  'erc8004',
  'virtuals',
  'olas',
  'masumi',
  'base-usdc',
  'solana-usdc',
  'rdap',
  'github',
] as const
export type SourceName = (typeof SOURCE_NAMES)[number]

export const MAX_BAZAARS = 16
const MAX_RPC_URLS = 8
const MAX_KEPT_DAYS = 36_500

const webUrl = z
  .url({ protocol: /^https?$/, error: 'must be an http or https URL' })
  .transform((url) => url.replace(/\/+$/, ''))

function commaList<Item>(item: z.ZodType<Item, string>): z.ZodType<Item[], string> {
  return z
    .string()
    .transform((text) => [
      ...new Set(
        text
          .split(',')
          .map((part) => part.trim())
          .filter(Boolean),
      ),
    ])
    .pipe(z.array(item))
}

const perSecond = z.coerce.number({ error: 'must be a number' }).positive({ error: 'must be above 0' })

// As given, since a provider's key may be the end of the path.
const rpcUrls = commaList(
  z.url({ protocol: /^https?$/, error: 'must be a comma list of http or https URLs' }),
)
  .refine((urls) => urls.length >= 1 && urls.length <= MAX_RPC_URLS, {
    error: `must list from 1 to ${MAX_RPC_URLS} URLs`,
  })
  .optional()

const addresses = commaList(
  z
    .string()
    .refine((address) => EVM_ADDRESS.test(address) || SOLANA_ADDRESS.test(address), {
      error: 'must be a comma list of EVM or Solana addresses',
    })
    .transform(normalAddress),
).default([])

const seed = z
  .string()
  .trim()
  .regex(/^([\da-f]{64}|[\w+/-]{43}=?)$/i, { error: 'must be 32 bytes, in hex or base64' })
  .transform((text) => Buffer.from(text, text.length === 64 ? 'hex' : 'base64').toString('hex'))

const apiKey = z
  .string()
  .trim()
  .regex(/^[\x21-\x7e]{1,500}$/, { error: 'must be up to 500 ASCII characters, with no spaces' })

function treasury(isAddress: (text: string) => boolean, error: string): z.ZodType<string, string> {
  return z.string().trim().refine(isAddress, { error }).transform(normalAddress)
}

const dollars = z
  .string()
  .trim()
  .regex(/^\$?\d{1,6}(\.\d{1,6})?$/, { error: 'must be dollars, such as 5 or 0.25' })
  .transform((text) => dollarsAsUsdc(text.replace('$', '')))
  .refine((amount) => amount !== '0', { error: 'must be above 0' })

/** Inngest's SDK also takes a development server's URL for a yes. */
const inngestSwitch = z.string().transform((text) => !['0', 'false'].includes(text.trim().toLowerCase()))

/** What Inngest signs with is the part after the prefix, and anyone can sign with an empty key. */
const signingKey = z
  .string()
  .transform((key) => key.replace(/^signkey-\w+-/, ''))
  .refine((key) => key.trim() !== '', { error: 'has nothing after its prefix' })

const settings = z.object({
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, { error: 'must start with postgresql://' })
    .optional(),
  PORT: wholeNumber(1, 65_535).default(3000),
  ASSAY_BIND: z
    .union([z.ipv4(), z.ipv6(), z.literal('localhost')], { error: 'must be an IP address' })
    .optional(),
  ASSAY_DATA_DIR: z.string().optional(),
  ASSAY_MODE: z.enum(['sandbox', 'live'], { error: 'must be sandbox or live' }).default('sandbox'),
  ASSAY_URL: webUrl
    .refine((url) => URL.parse(url)?.pathname === '/', { error: 'must be an origin, with no path' })
    .optional(),
  ASSAY_CONTACT: z
    .url({ protocol: /^(https?|mailto)$/, error: 'must be an http, https or mailto URL' })
    .optional(),
  ASSAY_BUREAU_KEY: seed.optional(),
  ASSAY_PROXY_HOPS: wholeNumber(0, 10).default(0),
  ASSAY_RATE_LIMIT: wholeNumber(20, 100_000_000).default(600),
  ASSAY_SOURCES: commaList(
    z.enum(SOURCE_NAMES, { error: `must be a comma list of ${SOURCE_NAMES.join(', ')}` }),
  ).default([...SOURCE_NAMES]),
  ASSAY_BAZAAR_URLS: commaList(webUrl)
    .refine((urls) => urls.length <= MAX_BAZAARS, { error: `may list ${MAX_BAZAARS} at most` })
    .optional(),
  ASSAY_MCP_REGISTRY_URL: webUrl.optional(),
  ASSAY_BASE_RPC_URLS: rpcUrls,
  ASSAY_ETHEREUM_RPC_URLS: rpcUrls,
  ASSAY_ARBITRUM_RPC_URLS: rpcUrls,
  ASSAY_SOLANA_RPC_URLS: rpcUrls,
  ASSAY_RPC_BUDGET: wholeNumber(100, 100_000_000).default(40_000),
  ASSAY_FACILITATOR_ADDRESSES: addresses,
  ASSAY_EXCHANGE_ADDRESSES: addresses,
  ASSAY_IPFS_GATEWAY_URL: webUrl.optional(),
  ASSAY_VIRTUALS_URL: webUrl.optional(),
  ASSAY_OLAS_URL: webUrl.optional(),
  ASSAY_MASUMI_URL: webUrl.optional(),
  ASSAY_MASUMI_KEY: apiKey.optional(),
  ASSAY_DOH_URL: webUrl.optional(),
  ASSAY_GITHUB_RAW_URL: webUrl.optional(),
  ASSAY_GITHUB_API_URL: webUrl.optional(),
  ASSAY_GITHUB_TOKEN: apiKey.optional(),
  ASSAY_RDAP_BOOTSTRAP_URL: webUrl.optional(),
  ASSAY_LOOKUP_BUDGET: wholeNumber(2, 1_000_000).default(5000),
  ASSAY_AUDIT_PRICE: dollars.prefault('5'),
  ASSAY_FACILITATOR_URL: webUrl.optional(),
  ASSAY_BASE_TREASURY: treasury(
    (text) => isCheckedEvmAddress(text) && !/^0x0+$/.test(text),
    'must be an EVM address, with a right checksum if it has capitals',
  ).optional(),
  ASSAY_SOLANA_TREASURY: treasury(isSolanaAddress, 'must be a Solana address').optional(),
  ASSAY_WEBHOOK_ORIGINS: commaList(
    z
      .url({ protocol: /^https?$/, error: 'must be a comma list of http or https origins' })
      .refine((url) => URL.parse(url)?.href === `${URL.parse(url)?.origin}/`, {
        error: 'must list origins, with no path',
      })
      .transform((url) => new URL(url).origin),
  ).default([]),
  ASSAY_HOST_RPS: perSecond.optional(),
  ASSAY_RPC_RPS: perSecond.optional(),
  ASSAY_HOST_BUDGET: wholeNumber(2, 10_000).default(300),
  ASSAY_PROBE_CONCURRENCY: wholeNumber(1, 2000).optional(),
  ASSAY_TIMEOUT_MS: wholeNumber(100, 120_000).default(10_000),
  // Inngest's free plan allows five steps at once.
  ASSAY_INNGEST_SHARDS: wholeNumber(1, 1000).default(5),
  // The least of each is the longest window that ratings read.
  ASSAY_KEEP_PROBES_DAYS: wholeNumber(90, MAX_KEPT_DAYS).optional(),
  ASSAY_KEEP_TRANSFERS_DAYS: wholeNumber(30, MAX_KEPT_DAYS).default(30),
  ASSAY_KEEP_SNAPSHOTS_DAYS: wholeNumber(1, MAX_KEPT_DAYS).default(30),
  ASSAY_SANDBOX_NIGHTS: wholeNumber(1, 365).default(60),
  // Not for operators: `assay start` tells the site's process where its sandbox listens.
  ASSAY_INTERNAL_SANDBOX_PORT: wholeNumber(1, 65_535).optional(),
  HTTP_PROXY: webUrl.optional(),
  HTTPS_PROXY: webUrl.optional(),
  NO_PROXY: z.string().default(''),
  ASSAY_OPERATOR_TOKEN: z
    .string()
    .trim()
    .regex(/^[\w+/=.~-]{32,200}$/, { error: 'must be 32 to 200 characters of hex or base64' })
    .optional(),
  // The log reads these two for itself, since it must work before the settings are known to be right.
  ASSAY_LOG_FORMAT: z.enum(LOG_FORMATS, { error: 'must be text or json' }).optional(),
  ASSAY_LOG_LEVEL: z.enum(LOG_LEVELS, { error: 'must be debug, info, warn or error' }).optional(),
  INNGEST_DEV: inngestSwitch.default(false),
  INNGEST_ENABLE_UNAUTHED_SYNC: z
    .stringbool({ truthy: ['true', '1'], falsy: ['false', '0'], error: 'must be true or false' })
    .optional(),
  INNGEST_SIGNING_KEY: signingKey.optional(),
  INNGEST_SIGNING_KEY_FALLBACK: signingKey.optional(),
})

export type Settings = z.output<typeof settings>

/** As curl reads them: lower case first, and a bare `host:port` is an HTTP proxy. */
function proxySettings(env: Environment): Environment {
  const either = (name: string): string | undefined => env[name.toLowerCase()] || env[name]
  const withScheme = (url?: string): string | undefined =>
    url && !url.includes('://') ? `http://${url}` : url
  return {
    HTTP_PROXY: withScheme(either('HTTP_PROXY')),
    HTTPS_PROXY: withScheme(either('HTTPS_PROXY')),
    NO_PROXY: either('NO_PROXY'),
  }
}

/** Validates every setting at once. An empty value counts as unset. */
export function readSettings(env: Environment): Settings {
  const given = Object.entries({ ...env, ...proxySettings(env) }).filter(([, value]) => value?.trim())
  const parsed = settings.safeParse(Object.fromEntries(given))
  if (!parsed.success) {
    const problems = parsed.error.issues.map(({ path, message }) => `${String(path[0])} ${message}`)
    throw new UsageError([...new Set(problems)].join('\n'))
  }
  return parsed.data
}
