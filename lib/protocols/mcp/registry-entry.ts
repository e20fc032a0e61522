import { uniqueBy } from '@/lib/core/collections'
import type { Mode } from '@/lib/core/config'
import { arrayOf, dig, type JsonObject } from '@/lib/core/json'
import { cleanText } from '@/lib/core/text'
import { MAX_URL_LENGTH, readProbeUrl } from '../addresses'
import { LISTING_LIMITS, type ListedEndpoint, type Listing, type SkipReason } from '../listing'
import { readRepository } from '../repository'
import { hostOf } from '../service-id'
import type { Warning } from '../warnings'

const OFFICIAL = 'io.modelcontextprotocol.registry/official'

/** The registry proves who owns a namespace, not who runs a URL. So `com.example/x` vouches only for example.com. */
function ownsHost(name: string, url: URL): boolean {
  const domain = (name.split('/')[0] ?? '').toLowerCase().split('.').reverse().join('.')
  return domain.includes('.') && `.${hostOf(url)}`.endsWith(`.${domain}`)
}

function readRemote(remote: unknown, name: string, mode: Mode): ListedEndpoint | SkipReason {
  const template = dig(remote, 'url')
  if (typeof template !== 'string') return 'no_url'
  if (template.length > MAX_URL_LENGTH) return 'url_too_long'
  const filled = template.replace(/\{([\w.-]+)\}/g, (placeholder, variable: string) => {
    const input = dig(remote, 'variables', variable)
    const value = dig(input, 'value') ?? dig(input, 'default') ?? arrayOf(dig(input, 'choices'))[0]
    return typeof value === 'string' && value !== '' && value.length <= MAX_URL_LENGTH ? value : placeholder
  })
  if (/\{[\w.-]+\}/.test(filled)) return 'unfilled_template'
  const url = readProbeUrl(filled, mode)
  if (typeof url === 'string') return url
  return {
    protocol: 'mcp',
    url,
    asListed: cleanText(filled, MAX_URL_LENGTH),
    verified: ownsHost(name, url),
    terms: null,
  }
}

/** Whether a row stands for its server today, was deleted, or is an older version. */
export function registryStatus(row: unknown): 'current' | 'deleted' | 'superseded' {
  const official = dig(row, '_meta', OFFICIAL)
  if (dig(official, 'isLatest') === false) return 'superseded'
  return dig(official, 'status') === 'deleted' ? 'deleted' : 'current'
}

/** One row of `/v0.1/servers`. The key is the server's name, or '' when it has none. */
export function readRegistryEntry(row: JsonObject, mode: Mode): Listing {
  const { server } = row
  const name = cleanText(dig(server, 'name'), LISTING_LIMITS.nameLength)
  const remotes = arrayOf(dig(server, 'remotes'))
  const read = remotes.slice(0, LISTING_LIMITS.endpoints).map((remote) => readRemote(remote, name, mode))
  const endpoints = uniqueBy(
    read.filter((remote) => typeof remote !== 'string'),
    ({ url }) => url.href,
  )
  const defect = read.find((remote) => typeof remote === 'string')
  const description = cleanText(dig(server, 'description'), LISTING_LIMITS.descriptionLength)

  const warnings: Warning[] = []
  if (defect && endpoints.length > 0) warnings.push('unusable_remote')
  if (remotes.length > read.length) warnings.push('too_many_remotes')
  if (dig(row, '_meta', OFFICIAL, 'status') === 'deprecated') warnings.push('deprecated')
  if (!description) warnings.push('no_description')
  const whyNone = defect ?? (arrayOf(dig(server, 'packages')).length > 0 ? 'packages_only' : 'no_url')
  return {
    key: name,
    name,
    title: cleanText(dig(server, 'title'), LISTING_LIMITS.nameLength),
    description,
    repository: readRepository(cleanText(dig(server, 'repository', 'url'), MAX_URL_LENGTH)) ?? undefined,
    endpoints,
    skipReason: endpoints.length > 0 ? null : whyNone,
    warnings,
  }
}
