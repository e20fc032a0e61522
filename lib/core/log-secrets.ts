const HIDDEN = '[hidden]'
/** A shorter one would match ordinary words. In a URL or a header it is hidden by its place. */
const MIN_SECRET_LENGTH = 8

const SECRET_SETTING = /^(ASSAY|INNGEST)_.*(KEY|TOKEN)(_FALLBACK)?$|^PGPASSWORD$/
const URL_SETTING = /^(ASSAY_.*_URLS?|DATABASE_URL|INNGEST_.*_URL|HTTPS?_PROXY)$/i

/** Secrets that are known by what comes before them, which is the first group. */
const SECRET_PLACES = [
  /(:\/\/)[^\s/?#]{1,1000}(?=@)/g,
  /([?&][\w-]{0,30}(?:key|token|secret|password|signature|auth)=)[^\s&"']+/gi,
  /(\b(?:authorization|cookie|x-api-key|x-inngest-signature)["']?\s{0,3}[:=]\s{0,3}["']?)[^\n"']+/gi,
  /(\bBearer )[\w.~+/=-]{16,}/g,
  /(\b(?:whsec_|signkey-))[\w+/=-]{8,}/g,
]

function decoded(text: string): string {
  try {
    return decodeURIComponent(text)
  } catch {
    return text
  }
}

/** A node's provider may put its key anywhere after the host. */
function secretsInUrl(text: string, isNode: boolean): string[] {
  const url = URL.parse(text.includes('://') ? text.trim() : `http://${text.trim()}`)
  if (!url) return []
  const { username, password, pathname, searchParams } = url
  const parts = isNode
    ? [password, ...pathname.split('/'), ...searchParams.values()]
    : // Hiding the password of postgres:postgres everywhere would only give it away.
      [password === username ? '' : password, searchParams.get('password') ?? '']
  return parts.flatMap((part) => [part, decoded(part)])
}

function secretsOf(env: Record<string, string | undefined>): string[] {
  const secrets = Object.entries(env).flatMap(([name, value = '']) => {
    if (SECRET_SETTING.test(name)) return [value.trim()]
    if (!URL_SETTING.test(name)) return []
    const urls = name.endsWith('_URLS') ? value.split(',') : [value]
    return urls.flatMap((url) => secretsInUrl(url, name.endsWith('_RPC_URLS')))
  })
  return secrets.filter(({ length }) => length >= MIN_SECRET_LENGTH).sort((a, b) => b.length - a.length)
}

let known: string[] | undefined

/** Hides the secrets that the settings hold, and whatever stands where secrets do in URLs and headers. */
export function withoutSecrets(text: string, env?: Record<string, string | undefined>): string {
  known ??= secretsOf(process.env)
  const secrets = env ? secretsOf(env) : known
  const byValue = secrets.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text)
  return SECRET_PLACES.reduce((rest, place) => rest.replace(place, `$1${HIDDEN}`), byValue)
}
