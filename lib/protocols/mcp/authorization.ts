import { dig, stringsOf } from '@/lib/core/json'
import { readWebUrl } from '../addresses'

const WELL_KNOWN = '/.well-known/oauth-protected-resource'

/** Where RFC 9728 metadata may be, most specific first. */
export function resourceMetadataUrls(endpoint: URL, wwwAuthenticate: string | null): URL[] {
  const [, quoted, bare] =
    /resource_metadata\s*=\s*(?:"([^"]+)"|([^"\s,]+))/i.exec(wwwAuthenticate ?? '') ?? []
  const pointer = readWebUrl(quoted ?? bare, endpoint)
  const path = endpoint.pathname.replace(/\/$/, '')
  const hrefs = [
    ...(typeof pointer === 'string' ? [] : [pointer.href]),
    ...[path, ''].map((suffix) => endpoint.origin + WELL_KNOWN + suffix),
  ]
  return [...new Set(hrefs)].map((href) => new URL(href))
}

function webUrls(values: string[]): string[] {
  return values
    .filter((value) => typeof readWebUrl(value) !== 'string' && /^[\x21-\x7e]+$/.test(value))
    .slice(0, 8)
}

/** The sign-in servers that the metadata names, if it really describes this endpoint. */
export function readResourceMetadata(document: unknown, endpoint: URL): string[] {
  const resource = readWebUrl(dig(document, 'resource'))
  if (typeof resource === 'string' || resource.origin !== endpoint.origin) return []
  const covers = `${endpoint.pathname}/`.startsWith(`${resource.pathname.replace(/\/$/, '')}/`)
  return covers ? webUrls(stringsOf(dig(document, 'authorization_servers'))) : []
}

/** 2025-03-26 servers are their own sign-in server, and publish RFC 8414 metadata instead. */
export function readServerMetadata(document: unknown): string[] {
  return dig(document, 'token_endpoint') ? webUrls(stringsOf([dig(document, 'issuer')])) : []
}
