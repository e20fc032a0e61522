import { arrayOf, dig, isObject, type JsonObject } from '@/lib/core/json'
import { MAX_URL_LENGTH } from '../addresses'
import type { Warning } from '../warnings'
import type { PaymentOption } from './options'

const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE']
const LIMITS = { exampleLength: 4096, parameters: 32, parameterLength: 256, depth: 64 }

/** What a listing says of a paid route: how to ask, and what it should cost. Parameters are URL-encoded. */
export interface ListedTerms {
  method: string | null
  pathParams: string
  exampleQuery: string
  exampleBody: { text: string; contentType: string } | null
  /** The listing describes required input, whether or not it gives an example. */
  takesInput: boolean
  options: PaymentOption[]
}

export function readMethod(value: unknown): string | null {
  const method = typeof value === 'string' ? value.toUpperCase() : ''
  return METHODS.includes(method) ? method : null
}

export function bareTerms(method: string | null): ListedTerms {
  return { method, pathParams: '', exampleQuery: '', exampleBody: null, takesInput: false, options: [] }
}

function encoded(parameters: unknown): string {
  const pairs = Object.entries(isObject(parameters) ? parameters : {})
    .filter(([, value]) => ['string', 'number', 'boolean'].includes(typeof value))
    .map(([name, value]): [string, string] => [name, String(value)])
    .filter((pair) => pair.every((part) => part.length <= LIMITS.parameterLength))
  return new URLSearchParams(pairs.slice(0, LIMITS.parameters)).toString()
}

/** JSON.parse reads any depth, but JSON.stringify overflows the stack. */
function isTooDeep(value: unknown, depthLeft: number = LIMITS.depth): boolean {
  if (typeof value !== 'object' || value === null) return false
  return depthLeft === 0 || Object.values(value).some((inner) => isTooDeep(inner, depthLeft - 1))
}

/** Version 1 listings mostly describe their fields where version 2 gives an example. */
function describesFields(body: unknown): boolean {
  return (
    isObject(body) &&
    ('properties' in body || 'fields' in body || Object.values(body).some((field) => dig(field, 'type')))
  )
}

function exampleBody({ body, bodyType }: JsonObject): ListedTerms['exampleBody'] {
  if (typeof body === 'string' && bodyType === 'text')
    return { text: body.toWellFormed().replaceAll('\0', ''), contentType: 'text/plain' }
  if (typeof body !== 'object' || body === null || Object.keys(body).length === 0) return null
  if (bodyType === 'form-data')
    return { text: encoded(body), contentType: 'application/x-www-form-urlencoded' }
  return { text: JSON.stringify(body), contentType: 'application/json' }
}

/** How to call a Bazaar item, from `extensions.bazaar` (version 2) or `outputSchema` (version 1). */
export function readListedInput(item: JsonObject): { terms: ListedTerms; warnings: Warning[] } {
  const current = dig(item, 'extensions', 'bazaar', 'info', 'input')
  const older = arrayOf(item.accepts).map((entry) => dig(entry, 'outputSchema', 'input'))
  const input = [current, ...older].find(isObject) ?? {}
  const query = input.queryParams ?? input.query_params

  const warnings: Warning[] = []
  const method = readMethod(input.method)
  if (input.method != null && method === null) warnings.push('unknown_method')
  const isDeep = isTooDeep(input.body)
  const body = isDeep || (input !== current && describesFields(input.body)) ? null : exampleBody(input)
  const exampleQuery = encoded(query)
  const fits = (text = ''): boolean => text.length <= LIMITS.exampleLength
  if (isDeep || !fits(body?.text) || !fits(exampleQuery)) warnings.push('example_too_large')
  const takesInput = isObject(query) && Object.values(query).some((field) => dig(field, 'required') === true)
  return {
    terms: {
      method,
      pathParams: encoded(input.pathParams),
      exampleQuery: fits(exampleQuery) ? exampleQuery : '',
      exampleBody: fits(body?.text) ? body : null,
      takesInput,
      options: [],
    },
    warnings,
  }
}

// `:name` only at the start of a segment, since ids such as `qrn:agent:7` hold colons too.
const PLACEHOLDER = /(?<=\/):([A-Za-z_]\w*)|(?:%7B|\{)([\w-]+)(?:%7D|\})|(?<=\/)\[(\w+)\]/gi

/** Puts the listed example values in place of a route's placeholders. */
export function fillRoute(template: URL, pathParams: string): { url: URL; isFilled: boolean } {
  const values = new URLSearchParams(pathParams)
  let isFilled = true
  const fill = (text: string): string =>
    text.replace(PLACEHOLDER, (placeholder, ...names: (string | undefined)[]) => {
      const value = values.get(names[0] ?? names[1] ?? names[2] ?? '')
      // A dot segment would lead to a route that is not the listed one.
      if (value && !/^\.\.?$/.test(value)) return encodeURIComponent(value)
      isFilled = false
      return placeholder
    })
  const url = new URL(template)
  url.pathname = fill(template.pathname)
  url.search = fill(template.search)
  return url.href.length <= MAX_URL_LENGTH ? { url, isFilled } : { url: template, isFilled: false }
}
