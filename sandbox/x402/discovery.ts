import type { Service } from '../catalogue/types'
import { type PaidRoute, paidRoutesOf } from './paid-routes'

const DECLARATION_SCHEMA = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  type: 'object',
  properties: {
    input: {
      type: 'object',
      properties: { type: { type: 'string', const: 'http' }, method: { type: 'string' } },
      required: ['type', 'method'],
    },
  },
  required: ['input'],
}

/** How to call a route, in the Bazaar extension's words. */
export function exampleInput(service: Service, { method, path }: PaidRoute): object {
  const [name, value] = service.input
  const example = { [name]: value }
  if (method === 'POST') return { type: 'http', method, bodyType: 'json', body: example }
  return { type: 'http', method, [path.includes(':') ? 'pathParams' : 'queryParams']: example }
}

export function bazaarExtensions(service: Service, route: PaidRoute): Record<string, unknown> {
  return { bazaar: { info: { input: exampleInput(service, route) }, schema: DECLARATION_SCHEMA } }
}

/** `/.well-known/x402`, using both entry forms: a bare URL means GET. */
export function manifest(service: Service): object {
  const resources = paidRoutesOf(service).map(({ url, method }) => (method === 'GET' ? url : { url, method }))
  return { version: 1, resources }
}
