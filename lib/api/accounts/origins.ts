import type { Config } from '@/lib/core/config'
import { Refusal } from '@/lib/core/errors'

export const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]']

/** A site on this machine goes by any of the machine's names. */
function originsOf({ publicUrl }: Config): string[] {
  const { protocol, hostname, port } = new URL(publicUrl)
  if (!LOOPBACK_NAMES.includes(hostname)) return [publicUrl]
  return LOOPBACK_NAMES.map((name) => new URL(`${protocol}//${name}:${port}`).origin)
}

/** The origin by which a request knows this site. It refuses one that a page of any other site has sent. */
export function requireOwnOrigin(config: Config, { headers }: Request): string {
  const [origin, relation] = [headers.get('origin'), headers.get('sec-fetch-site')]
  const isOwn =
    origin === null ? relation === null || relation === 'same-origin' : originsOf(config).includes(origin)
  if (isOwn) return origin ?? config.publicUrl
  throw new Refusal(
    403,
    'cross_site',
    `This request came from a page that is not on ${config.publicUrl}. If that is not this site's address, its operator must set ASSAY_URL.`,
  )
}
