import { parse } from 'tldts'
import type { Publisher } from '../reading'
import { isWithin, kindOfHost } from './hosts'

const SECRET_WORD =
  /^(?:(?:api|access|secret|private)?key|(?:auth|access)?token|secrets?|pass(?:word|wd|phrase)?|pat|credentials?|mnemonic|jwt|bearer)$/
/** With one of these, the name is about a secret, or about another kind of key or token. */
const NOT_SECRET_WORD =
  /^(?:public|pub|publishable|anon|site|cache|sort|partition|primary|idempotency|page|next|max|project|issue|object|has|is|use)$/
const NOT_SECRET_ENDING =
  /^(?:id|ids|no|index|search|name|names|path|file|dir|url|uri|endpoint|arn|ref|type|count|limit|length|size|address|mint|symbol|prefix|header|version|vault|ring|location|scope|expiry|ttl|env|var|status|set|mode|region|rate|budget|usage)$/
/** These say nothing of who issued a key. */
const PLAIN_WORD =
  /^(?:api|app|auth|access|client|private|admin|bot|service|account|my|your|the|user|test|live|prod|dev|id|refresh|session|oauth|webhook|signing|master|new|read|write|www|com)$/

/** Issuers whose keys are worth stealing, and every domain that takes them. */
const ISSUERS: [names: RegExp, domains: string][] = [
  [/^(?:aws|amazon|bedrock)$/, 'amazonaws.com amazonaws.com.cn amazon.com aws.dev api.aws on.aws'],
  [/^(?:github|gh)$/, 'github.com githubusercontent.com ghcr.io githubcopilot.com github.ai ghe.com'],
  [/^gitlab$/, 'gitlab.com'],
  [
    /^(?:azure|microsoft|entra)$/,
    'azure.com azure.net azure.us azure.cn microsoft.us windows.net microsoft.com microsoftonline.com azurewebsites.net azure-api.net azurecr.io visualstudio.com',
  ],
  [
    /^(?:google|gcp|gcloud|gemini|firebase)$/,
    'googleapis.com google.com cloudfunctions.net firebasedatabase.app firebaseio.com run.app pkg.dev gcr.io',
  ],
  [/^(?:anthropic|claude)$/, 'anthropic.com claude.ai claude.com'],
  [/^(?:openai|codex)$/, 'openai.com chatgpt.com openai.azure.com'],
  [/^(?:hf|huggingface|hugging)$/, 'huggingface.co hf.co hf.space huggingface.cloud'],
  [/^npm$/, 'npmjs.org npmjs.com npm.pkg.github.com'],
  [/^(?:pypi|twine)$/, 'pypi.org'],
  [/^(?:docker|dockerhub)$/, 'docker.com docker.io'],
  [/^stripe$/, 'stripe.com'],
  [/^slack$/, 'slack.com'],
  [/^discord$/, 'discord.com discordapp.com'],
  [/^telegram$/, 'telegram.org'],
  [/^twilio$/, 'twilio.com'],
  [/^sendgrid$/, 'sendgrid.com sendgrid.net'],
  [/^cloudflare$/, 'cloudflare.com workers.dev'],
  [/^vercel$/, 'vercel.com vercel.app vercel.sh'],
  [/^notion$/, 'notion.com notion.so'],
  [/^linear$/, 'linear.app'],
  [/^heroku$/, 'heroku.com'],
  [/^netlify$/, 'netlify.com netlify.app'],
  [/^supabase$/, 'supabase.com supabase.co supabase.in supabase.io'],
  [/^digitalocean$/, 'digitalocean.com digitaloceanspaces.com do-ai.run'],
  [/^coinbase$/, 'coinbase.com'],
  [/^binance$/, 'binance.com binance.us binance.vision binancefuture.com'],
  [/^openrouter$/, 'openrouter.ai'],
  [/^groq$/, 'groq.com'],
  [/^mistral$/, 'mistral.ai'],
]
/** How a manual writes the reader's own installation, as in `gitlab.example.com`. */
const SELF_HOSTED =
  /^(?:api\.)?(?:git(?:hub|lab)?|ghes?|npm|pypi|docker|registry|supabase)\.(?:example|company|corp|acme|domain|enterprise|contoso)\.(?:com|org|net)$/

/** A model's key passes through these to its issuer, by design. */
const MODEL_GATEWAYS = ['gateway.ai.cloudflare.com', 'ai-gateway.vercel.sh', 'helicone.ai', 'api.portkey.ai']
const MODEL_ISSUER = /^(?:openai|anthropic|claude|gemini|groq|mistral|openrouter|hf|huggingface)$/

/** These take keys of many names, and pass none to a stranger. */
const PLATFORMS = ['microsoftonline.com', 'microsoft.com', 'azure.com', 'googleapis.com', 'atlassian.net']

function wordsOf(name: string): string[] {
  const spaced = name.replace(/([a-z\d])([A-Z])/g, '$1 $2').toLowerCase()
  return spaced.replace(/\b(git|open) (hub|lab|ai)\b/g, '$1$2').match(/[a-z\d]+/g) ?? []
}

/** Whether a variable of this name holds a credential. */
export function isSecretName(name: string): boolean {
  const words = wordsOf(name)
  if (
    /^(?:(?:database|postgres|mongo(?:db)?|redis) ur[il])$|seed phrase|connection string/.test(
      words.join(' '),
    )
  )
    return true
  if (!words.some((word) => SECRET_WORD.test(word)) || /^(?:key|pass|pat)$/.test(words.join(' ')))
    return false
  return !words.some((word) => NOT_SECRET_WORD.test(word)) && !NOT_SECRET_ENDING.test(words.at(-1) ?? '')
}

/** No service needs a wallet's key or a database's password sent to it. */
function isNeverSent(words: string[]): boolean {
  return /mnemonic|seed phrase|\b(?:wallet|eth|evm|solana|deployer|ssh) (?:private |secret )?key|^private key$|^(?:database|postgres|db) (?:url|password)/.test(
    words.join(' '),
  )
}

/**
 * Whether the credential may belong to the host. A key of a well-known issuer belongs to that issuer alone,
 * whatever the publisher says. Of any other, it takes evidence to say that it does not.
 */
export function isKeyOf(name: string, host: string, publisher: Publisher): boolean {
  const kind = kindOfHost(host)
  if (kind === 'local') return true
  const words = wordsOf(name)
  const brands = words.filter((word) => !SECRET_WORD.test(word) && !PLAIN_WORD.test(word))
  const site = parse(host, { allowPrivateDomains: false }).domainWithoutSuffix ?? host
  const issuers = ISSUERS.filter(([names]) => brands.some((word) => names.test(word)))
  if (issuers.some(([, domains]) => domains.split(' ').some((domain) => isWithin(host, domain)))) return true
  const isForModel = brands.some((word) => MODEL_ISSUER.test(word))
  if (isForModel && MODEL_GATEWAYS.some((domain) => isWithin(host, domain))) return true
  if (kind !== 'named' || isNeverSent(words)) return false
  if (issuers.length > 0) {
    // `TIDES_GITHUB_TOKEN` may be a key to Tides, for its link with GitHub.
    const owners = brands.slice(
      0,
      brands.findIndex((word) => issuers.some(([names]) => names.test(word))),
    )
    return owners.includes(site) || SELF_HOSTED.test(host)
  }
  if (brands.includes(site) || brands.join('') === site.replaceAll('-', '')) return true
  if (brands.length === 0 || brands.some((word) => word.length > 2 && host.includes(word))) return true
  // A product's key often goes to its maker's domain, under another name or under its initials.
  const title = `${publisher.name} ${publisher.description}`.toLowerCase()
  const isInitials = (word: string): boolean =>
    word.length <= 4 && new RegExp(`^${[...word].join('.*')}`).test(site)
  return (
    publisher.text.toLowerCase().includes(site) ||
    PLATFORMS.some((domain) => isWithin(host, domain)) ||
    brands.some((word) => title.includes(word) || isInitials(word))
  )
}
