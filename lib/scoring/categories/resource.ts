import { parse } from 'tldts'

/** One endpoint, and all that its listings and its own answers say about it. */
export interface Resource {
  url: string
  names: string[]
  descriptions: string[]
  /** The MCP tools or A2A skills that it served. */
  capabilities: { name: string; description: string }[]
}

/** The part of a resource that the classifier reads. */
export interface Passages {
  host: string
  path: string
  names: string[]
  descriptions: string[]
  capabilities: string[]
}

const LIMITS = {
  url: 400,
  names: { count: 6, length: 120 },
  descriptions: { count: 6, length: 500 },
  capabilities: { count: 40, length: 160 },
}

/** Sorted before it is cut, so that what is read does not depend on the order of the listings. */
function bounded(texts: string[], { count, length }: { count: number; length: number }): string[] {
  const distinct = [...new Set(texts.map((text) => text.slice(0, length)))].filter(Boolean).sort()
  // An even spread: the first few in the alphabet would all be "add" and "create".
  const stride = Math.ceil(distinct.length / count)
  return distinct.filter((_, index) => index % stride === 0)
}

/** A name such as "io.github.owner/notes" or "owner-notes" starts with its publisher, not its subject. */
function withoutPublisher(name: string, handle: string): string {
  const namespace = name.slice(0, name.indexOf('/') + 1)
  const rest = namespace.includes('.') && !namespace.includes(' ') ? name.slice(namespace.length) : name
  return handle && rest.startsWith(`${handle}-`) ? rest.slice(handle.length) : rest
}

/** `handle` is the publisher in a path such as "/@owner/notes". */
function addressOf(text: string): { host: string; handle: string; path: string } {
  const url = URL.parse(text.slice(0, LIMITS.url))
  if (!url) return { host: '', handle: '', path: '' }
  // Private suffixes are hosting platforms, such as vercel.app and github.io.
  const { subdomain, domainWithoutSuffix } = parse(url.hostname, { allowPrivateDomains: true })
  const [prefix = '', handle = ''] = /^\/@([^/]+)/.exec(url.pathname) ?? []
  return {
    host: `${subdomain ?? ''} ${domainWithoutSuffix ?? ''}`,
    handle,
    path: url.pathname.slice(prefix.length),
  }
}

export function passagesOf(resource: Resource): Passages {
  const { host, handle, path } = addressOf(resource.url)
  const { length } = LIMITS.capabilities
  const capabilities = resource.capabilities.map(
    ({ name, description }) => `${name.slice(0, length)}: ${description.slice(0, length)}`,
  )
  return {
    host,
    path,
    names: bounded(resource.names, LIMITS.names).map((name) => withoutPublisher(name, handle)),
    descriptions: bounded(resource.descriptions, LIMITS.descriptions),
    capabilities: bounded(capabilities, LIMITS.capabilities),
  }
}
