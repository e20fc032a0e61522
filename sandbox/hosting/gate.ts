import type { RequestHandler } from 'express'
import { mcpPathOf, originOf } from '../catalogue/addresses'
import type { Service } from '../catalogue/types'

export function usesOAuth({ character }: Service): boolean {
  return character?.kind === 'gated' && character.by === 'oauth'
}

/** Nobody holds a credential for a gated service, so it refuses every caller. */
export function gate(service: Service): RequestHandler {
  return (_request, response, next) => {
    if (service.character?.kind !== 'gated') return next()
    if (!usesOAuth(service)) {
      response.status(401).json({ error: 'A valid X-API-Key header is required' })
      return
    }
    const metadataUrl = originOf(service) + resourceMetadataPath(service)
    response.set('WWW-Authenticate', `Bearer resource_metadata="${metadataUrl}"`)
    response.status(401).json({ error: 'invalid_token', error_description: 'Sign in to use this server' })
  }
}

/** RFC 9728 puts the well-known segment before the resource's own path. */
export function resourceMetadataPath(service: Service): string {
  return `/.well-known/oauth-protected-resource${mcpPathOf(service)}`
}

export function resourceMetadata(service: Service): object {
  return {
    resource: originOf(service) + mcpPathOf(service),
    resource_name: service.name,
    authorization_servers: [`${originOf(service)}/oauth`],
    bearer_methods_supported: ['header'],
    scopes_supported: ['tools:read', 'tools:call'],
  }
}
