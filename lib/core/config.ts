import { join, resolve } from 'node:path'
import { DEFAULTS } from './config-defaults'
import { type Environment, readSettings, type SourceName } from './config-settings'
import { ARBITRUM, BASE, type Chain, ETHEREUM, SOLANA } from './networks'

export { type Environment, MAX_BAZAARS, type SourceName } from './config-settings'

export type Mode = 'sandbox' | 'live'

export interface Config {
  mode: Mode
  databaseUrl: string | null
  dataDir: string
  port: number
  publicUrl: string
  contactUrl: string
  /** The private half of the bureau's key, in hex, if the operator supplies it. A secret. */
  bureauSeed: string | null
  proxyHops: number
  /** Reads a minute that one address may make of the bureau. It may make as many writes, and ten times as many reads of the ratings. */
  rateLimit: number
  sources: SourceName[]
  bazaarUrls: string[]
  mcpRegistryUrl: string
  rpcUrls: Record<Chain, string[]>
  rpcRps: number
  /** The most calls that one source makes to one chain in a run. */
  rpcBudget: number
  facilitatorAddresses: string[]
  exchangeAddresses: string[]
  ipfsGatewayUrl: string
  virtualsUrl: string
  olasUrl: string
  masumiUrl: string
  masumiKey: string | null
  /** A DNS-over-HTTPS resolver, so that TXT records come through the one door too. */
  dohUrl: string
  githubRawUrl: string
  githubApiUrl: string
  /** It only raises GitHub's rate limit. A secret. */
  githubToken: string | null
  /** IANA's list of the registries' RDAP servers. */
  rdapBootstrapUrl: string
  /** The requests after which a run stops asking RDAP, and likewise GitHub. */
  lookupBudget: number
  /** In millionths of a USDC. */
  auditPrice: string
  /** The x402 facilitator that settles payments for audits. */
  facilitatorUrl: string
  /** Where audits are paid for. With neither, checkout is off. */
  baseTreasury: string | null
  solanaTreasury: string | null
  /** Where any account's webhook may be sent though it is private or plain HTTP. */
  webhookOrigins: string[]
  hostRps: number
  hostBudget: number
  probeConcurrency: number
  timeoutMs: number
  /** With no `probeDays`, the database says whether probes are pruned. */
  keep: { probeDays: number | null; transferDays: number; snapshotDays: number }
  sandboxNights: number
  sandboxPort: number | null
  proxy: { http: string; https: string; except: string }
  /** It opens the operator's page. A secret. */
  operatorToken: string | null
  usesInngest: boolean
  /** What Inngest's calls may be signed with. Empty only for a development server, beside the sandbox. Secrets. */
  inngestKeys: string[]
  ignoresInngestDev: boolean
  /** Whether anyone may have us tell Inngest of our functions. */
  takesUnsignedSync: boolean
  inngestShards: number
}

export function readConfig(env: Environment): Config {
  const set = readSettings(env)
  const mode = set.ASSAY_MODE
  const { INNGEST_SIGNING_KEY: key, INNGEST_SIGNING_KEY_FALLBACK: oldKey } = set
  const site = new URL(set.ASSAY_URL ?? `http://localhost:${set.PORT}`)
  return {
    mode,
    databaseUrl: set.DATABASE_URL ?? null,
    dataDir: resolve(/* turbopackIgnore: true */ set.ASSAY_DATA_DIR ?? join('.assay', mode)),
    port: set.PORT,
    publicUrl: site.origin,
    // RFC 2142 gives every web site this mailbox.
    contactUrl: set.ASSAY_CONTACT ?? `mailto:webmaster@${site.hostname}`,
    bureauSeed: set.ASSAY_BUREAU_KEY ?? null,
    proxyHops: set.ASSAY_PROXY_HOPS,
    rateLimit: set.ASSAY_RATE_LIMIT,
    sources: set.ASSAY_SOURCES,
    bazaarUrls: set.ASSAY_BAZAAR_URLS ?? DEFAULTS[mode].bazaarUrls,
    mcpRegistryUrl: set.ASSAY_MCP_REGISTRY_URL ?? DEFAULTS[mode].mcpRegistryUrl,
    rpcUrls: {
      [BASE]: set.ASSAY_BASE_RPC_URLS ?? DEFAULTS[mode].baseRpcUrls,
      [ETHEREUM]: set.ASSAY_ETHEREUM_RPC_URLS ?? DEFAULTS[mode].ethereumRpcUrls,
      [ARBITRUM]: set.ASSAY_ARBITRUM_RPC_URLS ?? DEFAULTS[mode].arbitrumRpcUrls,
      [SOLANA]: set.ASSAY_SOLANA_RPC_URLS ?? DEFAULTS[mode].solanaRpcUrls,
    },
    rpcRps: set.ASSAY_RPC_RPS ?? DEFAULTS[mode].rpcRps,
    rpcBudget: set.ASSAY_RPC_BUDGET,
    facilitatorAddresses: set.ASSAY_FACILITATOR_ADDRESSES,
    exchangeAddresses: set.ASSAY_EXCHANGE_ADDRESSES,
    ipfsGatewayUrl: set.ASSAY_IPFS_GATEWAY_URL ?? DEFAULTS[mode].ipfsGatewayUrl,
    virtualsUrl: set.ASSAY_VIRTUALS_URL ?? DEFAULTS[mode].virtualsUrl,
    olasUrl: set.ASSAY_OLAS_URL ?? DEFAULTS[mode].olasUrl,
    masumiUrl: set.ASSAY_MASUMI_URL ?? DEFAULTS[mode].masumiUrl,
    masumiKey: set.ASSAY_MASUMI_KEY ?? DEFAULTS[mode].masumiKey,
    dohUrl: set.ASSAY_DOH_URL ?? DEFAULTS[mode].dohUrl,
    githubRawUrl: set.ASSAY_GITHUB_RAW_URL ?? DEFAULTS[mode].githubRawUrl,
    githubApiUrl: set.ASSAY_GITHUB_API_URL ?? DEFAULTS[mode].githubApiUrl,
    githubToken: set.ASSAY_GITHUB_TOKEN ?? null,
    rdapBootstrapUrl: set.ASSAY_RDAP_BOOTSTRAP_URL ?? DEFAULTS[mode].rdapBootstrapUrl,
    lookupBudget: set.ASSAY_LOOKUP_BUDGET,
    auditPrice: set.ASSAY_AUDIT_PRICE,
    facilitatorUrl: set.ASSAY_FACILITATOR_URL ?? DEFAULTS[mode].facilitatorUrl,
    baseTreasury: set.ASSAY_BASE_TREASURY ?? DEFAULTS[mode].baseTreasury,
    solanaTreasury: set.ASSAY_SOLANA_TREASURY ?? DEFAULTS[mode].solanaTreasury,
    webhookOrigins: set.ASSAY_WEBHOOK_ORIGINS,
    hostRps: set.ASSAY_HOST_RPS ?? DEFAULTS[mode].hostRps,
    hostBudget: set.ASSAY_HOST_BUDGET,
    probeConcurrency: set.ASSAY_PROBE_CONCURRENCY ?? DEFAULTS[mode].probeConcurrency,
    timeoutMs: set.ASSAY_TIMEOUT_MS,
    keep: {
      probeDays: set.ASSAY_KEEP_PROBES_DAYS ?? null,
      transferDays: set.ASSAY_KEEP_TRANSFERS_DAYS,
      snapshotDays: set.ASSAY_KEEP_SNAPSHOTS_DAYS,
    },
    sandboxNights: set.ASSAY_SANDBOX_NIGHTS,
    sandboxPort: set.ASSAY_INTERNAL_SANDBOX_PORT ?? null,
    proxy: { http: set.HTTP_PROXY ?? '', https: set.HTTPS_PROXY ?? '', except: set.NO_PROXY },
    inngestShards: set.ASSAY_INNGEST_SHARDS,
    operatorToken: set.ASSAY_OPERATOR_TOKEN ?? null,
    // A development server signs nothing, so live mode has no use for one.
    usesInngest: key !== undefined || (set.INNGEST_DEV && mode === 'sandbox'),
    inngestKeys: key === undefined ? [] : [key, ...(oldKey === undefined ? [] : [oldKey])],
    ignoresInngestDev: set.INNGEST_DEV && (key !== undefined || mode === 'live'),
    takesUnsignedSync: set.INNGEST_ENABLE_UNAUTHED_SYNC ?? mode === 'sandbox',
  }
}
