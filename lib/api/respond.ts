import { STATUS_CODES } from 'node:http'
import { z } from 'zod'
import { type Failure, failureOf } from './failure'
import { provenanceOf } from './labels'

/** For each schema, a parser that is compiled for it, and its labels as JSON. */
const prepared = new WeakMap<z.ZodType, { parser: z.ZodType; provenance: string }>()
const bodies = new WeakMap<Response, Uint8Array>()

/** `{data, provenance}`. The schema drops any field that it does not label. */
export function envelope<Schema extends z.ZodType>(
  schema: Schema,
  data: z.input<Schema> | z.input<Schema>[],
  init?: ResponseInit,
): Response {
  const made = prepared.get(schema) ?? {
    parser: z.compile(schema),
    provenance: JSON.stringify(provenanceOf(schema)),
  }
  prepared.set(schema, made)
  const { parser, provenance } = made
  const parsed = Array.isArray(data) ? data.map((item) => parser.parse(item)) : parser.parse(data)
  const body = Buffer.from(`{"data":${JSON.stringify(parsed)},"provenance":${provenance}}`)
  const response = new Response(body, init)
  if (!response.headers.has('content-type')) response.headers.set('content-type', 'application/json')
  bodies.set(response, body)
  return response
}

/** The body of an envelope, without reading it from the response. */
export function bodyOf(response: Response): Uint8Array | undefined {
  return bodies.get(response)
}

/** RFC 9457. */
function problem({ status, code, message: detail, members }: Failure): Response {
  const body = { type: 'about:blank', title: STATUS_CODES[status], status, code, detail, ...members }
  const headers = new Headers({ 'content-type': 'application/problem+json', 'cache-control': 'no-store' })
  if ('retryAfter' in members) headers.set('retry-after', String(members.retryAfter))
  return Response.json(body, { status, headers })
}

/** Turns what a route throws into a problem. */
export function route<Args extends unknown[]>(
  handle: (...args: Args) => Promise<Response>,
): (...args: Args) => Promise<Response> {
  return async (...args) => {
    try {
      return await handle(...args)
    } catch (error) {
      return problem(failureOf(error))
    }
  }
}
