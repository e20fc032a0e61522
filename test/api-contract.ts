// Holds what the API answered to what its OpenAPI document says.
import { Ajv2020 } from 'ajv/dist/2020.js'
import addFormats from 'ajv-formats'

const PROBLEM = '/components/responses/Problem'

export interface Exchange {
  method: string
  /** As it was asked for, or as the document writes it. */
  path: string
  status: number
  headers: Record<string, string>
  /** Absent unless it is JSON or empty, and was read to its end. */
  body?: string
  /** The request's body, if that is JSON. */
  sent?: string
  /** The test that asked. */
  test?: string
}

export function isOutsideTheApi(path: string): boolean {
  return /^\/(api\/(sandbox\/|inngest$)|operator\/)/.test(path)
}

/** The document lets any reply gain fields. A test lets none do so until the document has them. */
function closed(document) {
  const close = (_key, value) =>
    value?.type === 'object' && value.properties ? { additionalProperties: false, ...value } : value
  return JSON.parse(JSON.stringify(document), close)
}

const pointerTo = (...names: string[]) =>
  names.map((name) => `/${encodeURIComponent(name.replaceAll('~', '~0').replaceAll('/', '~1'))}`).join('')

function parse(text: string, type: string) {
  return type.endsWith('ndjson')
    ? text
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line))
    : JSON.parse(text)
}

export class Contract {
  // OpenAPI's own keywords lie around the schemas.
  readonly #ajv = new Ajv2020({
    strictSchema: false,
    strictTypes: false,
    strictTuples: false,
    inlineRefs: false,
    code: { optimize: false },
  })
  readonly #templates: [template: string, pattern: RegExp][]

  constructor(readonly document) {
    addFormats(this.#ajv).addSchema(document, 'published').addSchema(closed(document), 'closed')
    // As in Next.js, a fixed name wins over a parameter.
    this.#templates = Object.keys(document.paths)
      .toSorted((one, other) => one.split('{').length - other.split('{').length)
      .map((path) => [path, new RegExp(`^${path.replaceAll('.', '\\.').replace(/\{\w+\}/g, '[^/]+')}$`)])
  }

  get operations(): string[] {
    return Object.entries(this.document.paths).flatMap(([path, item]) =>
      Object.keys(item).map((method) => `${method.toUpperCase()} ${path}`),
    )
  }

  #templateOf(path: string): string | undefined {
    return path in this.document.paths ? path : this.#templates.find(([, pattern]) => pattern.test(path))?.[0]
  }

  covers({ method, path }: Exchange): boolean {
    if (method === 'OPTIONS' || isOutsideTheApi(path)) return false
    return path.startsWith('/api/') || this.#templateOf(path) !== undefined
  }

  /** Such as `GET /api/v1/runs/{id}`. Null for a request that no route takes. */
  operationOf({ method, path }: Exchange): string | null {
    const [verb, template] = [method === 'HEAD' ? 'GET' : method, this.#templateOf(path)]
    return this.document.paths[template]?.[verb.toLowerCase()] ? `${verb} ${template}` : null
  }

  #at(pointer: string) {
    const names = pointer.split('/').slice(1).map(decodeURIComponent)
    return names.reduce(
      (value, name) => value?.[name.replaceAll('~1', '/').replaceAll('~0', '~')],
      this.document,
    )
  }

  #misfits(version: string, pointer: string, value: unknown, name: string): string[] {
    const validate = this.#ajv.getSchema(`${version}#${pointer}`)
    if (validate(value)) return []
    const faults = validate.errors.map(({ instancePath, message, params }) =>
      `${name}${instancePath} ${message} ${params.additionalProperty ?? ''}`.trim(),
    )
    return [[...new Set(faults)].slice(0, 6).join('; ')]
  }

  #replyFaults(pointer: string, { method, status, headers, body }: Exchange): string[] {
    const { content } = this.#at(pointer)
    const [type] = (headers['content-type'] ?? '').split(';')
    if (!content) return body ? ['it has a body, where none is documented'] : []
    if (!content[type]) return [`its content type, ${type || 'none'}, is not documented`]
    if (method === 'HEAD' || body === undefined || !content[type].schema || !type.includes('json')) return []
    const value = parse(body, type)
    if (type.includes('problem') && value.status !== status) return [`its problem says ${value.status}`]
    return this.#misfits('closed', pointer + pointerTo('content', type, 'schema'), value, 'reply')
  }

  #requestFaults(operation: string, { status, sent }: Exchange): string[] {
    const pointer = operation + pointerTo('requestBody', 'content', 'application/json', 'schema')
    const wasAccepted = status < 300 && sent && this.#at(pointer)
    return wasAccepted ? this.#misfits('published', pointer, JSON.parse(sent), 'request') : []
  }

  /** How an exchange departs from the document. */
  faultsOf(exchange: Exchange): string[] {
    const { status } = exchange
    const [method, template] = this.operationOf(exchange)?.split(' ') ?? []
    if (!method) return status >= 400 ? this.#replyFaults(PROBLEM, exchange) : ['its route is not documented']
    const operation = pointerTo('paths', template, method.toLowerCase())
    const { responses } = this.#at(operation)
    // Only a refusal may go unlisted.
    const key = status in responses || status < 400 ? String(status) : 'default'
    if (!responses[key]) return ['its status is not documented']
    const reply = responses[key].$ref?.slice(1) ?? operation + pointerTo('responses', key)
    return [...this.#replyFaults(reply, exchange), ...this.#requestFaults(operation, exchange)]
  }
}
