import { canonicalizeAgentCard, type AgentCard as SdkCard } from '@a2a-js/sdk'
import canonicalize from 'canonicalize'
import { isObject, type JsonObject } from '@/lib/core/json'

// Fields that a2a.proto marks REQUIRED or `optional`, by the field that holds their message. They are signed
// even at their default value (specification, 8.4.1).
const ALWAYS_SIGNED = new Map([
  [
    '',
    [
      'name',
      'description',
      'supportedInterfaces',
      'version',
      'documentationUrl',
      'capabilities',
      'defaultInputModes',
      'defaultOutputModes',
      'skills',
      'iconUrl',
    ],
  ],
  ['supportedInterfaces', ['url', 'protocolBinding', 'protocolVersion']],
  ['provider', ['url', 'organization']],
  ['capabilities', ['streaming', 'pushNotifications', 'extendedAgentCard']],
  ['skills', ['id', 'name', 'description', 'tags']],
  ['apiKeySecurityScheme', ['location', 'name']],
  ['httpAuthSecurityScheme', ['scheme']],
  ['openIdConnectSecurityScheme', ['openIdConnectUrl']],
  ['authorizationCode', ['authorizationUrl', 'tokenUrl', 'scopes']],
  ['clientCredentials', ['tokenUrl', 'scopes']],
  ['deviceCode', ['deviceAuthorizationUrl', 'tokenUrl', 'scopes']],
])
// An empty map is a default. An empty message is still present.
const MAPS = ['securitySchemes', 'schemes', 'scopes']
const FREE_FORM = ['params', 'scopes']

function isDefault(field: string, value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0
  return isObject(value) ? MAPS.includes(field) && Object.keys(value).length === 0 : !value
}

function withoutDefaults(value: unknown, holder: string): unknown {
  if (Array.isArray(value)) return value.map((item) => withoutDefaults(item, holder))
  if (!isObject(value) || FREE_FORM.includes(holder)) return value
  const kept = Object.entries(value).filter(
    ([field, inner]) =>
      inner !== null && (!isDefault(field, inner) || ALWAYS_SIGNED.get(holder)?.includes(field)),
  )
  return Object.fromEntries(kept.map(([field, inner]) => [field, withoutDefaults(inner, field)]))
}

/**
 * The payloads that a signer may have used: the specification's, plain RFC 8785 (0.3 defined none), and the
 * JavaScript SDK's. The last drops fields that 1.0 lacks, so it counts only if it covers the endpoint that we use.
 */
export function signedForms(
  { signatures: _, ...card }: JsonObject,
  { usesCurrentShape }: { usesCurrentShape: boolean },
): string[] {
  const makers = [
    () => canonicalize(withoutDefaults(card, '')),
    () => canonicalize(card),
    () => (usesCurrentShape ? canonicalizeAgentCard(card as unknown as SdkCard) : undefined),
  ]
  const forms = makers.flatMap((make) => {
    try {
      return make() ?? []
    } catch {
      // A card that has no such form was not signed in it.
      return []
    }
  })
  return [...new Set(forms)]
}
