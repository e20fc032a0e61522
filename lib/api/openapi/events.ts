import { EVENT_SCHEMAS } from '../webhooks/events'
import type { SchemaWriter } from './json-schema'
import type { Parameter, PathItem } from './types'

/** As Standard Webhooks has them. */
const HEADERS = Object.entries({
  'webhook-id': 'The same in every attempt at one delivery.',
  'webhook-timestamp': 'Of this attempt, in seconds since 1970.',
  'webhook-signature':
    '`v1,` and the HMAC-SHA256 of `ID.TIMESTAMP.BODY` in base64. Several are parted by spaces.',
}).map(
  ([name, description]): Parameter => ({
    name,
    in: 'header',
    required: true,
    description,
    schema: { type: 'string' },
  }),
)

const RESPONSES = {
  '2XX': { description: 'It is accepted.' },
  410: { description: 'The webhook is paused.' },
  default: { description: 'It is tried again later.' },
}

/** What Assay sends to a webhook, by the event's type. */
export function describeEvents(writer: SchemaWriter): Record<string, PathItem> {
  const events = Object.entries(EVENT_SCHEMAS).map(([type, body]): [string, PathItem] => {
    const { description = type, ...schema } = writer.write(body, 'output')
    const [summary = type, ...more] = description.split(/(?<=\.) /)
    const post = {
      operationId: `on.${type}`.replace(/[._](\w)/g, (_, letter: string) => letter.toUpperCase()),
      tags: ['Webhooks'],
      summary: summary.replace(/\.$/, ''),
      description: more.join(' ') || undefined,
      parameters: HEADERS,
      requestBody: { required: true, content: { 'application/json': { schema } } },
      responses: RESPONSES,
    }
    return [type, { post }]
  })
  return Object.fromEntries(events)
}
