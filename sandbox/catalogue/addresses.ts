import type { Service } from './types'

export function originOf(service: Service): string {
  return `http://${service.host}`
}

/** Empty, except on a shared host. */
export function basePathOf(service: Service): string {
  return service.tenant ? `/${service.tenant}` : ''
}

/** Unique across the catalogue, so it also seeds whatever is left to chance. */
export function idOf(service: Service): string {
  return service.host + basePathOf(service)
}

export function mcpPathOf(service: Service, region: string | undefined = service.mcp?.region): string {
  const leaf = service.mcp?.style === 'http-sse' ? 'sse' : 'mcp'
  return `${basePathOf(service)}${region ? `/${region}` : ''}/${leaf}`
}
