import { expect, it } from 'vitest'
import { bazaarItem, SELLER, v1Option, v2Option } from '@/test/x402-samples'
import { readBazaarItem } from './bazaar-item'

const PAID = 'http://svc.test/paid'
const read = (item) => readBazaarItem(item, 'sandbox')
const termsOf = (item) => read(item).endpoints[0].terms

it.each([
  { resource: PAID, description: 'Ferry times', accepts: [v2Option()] },
  { resource: { url: PAID, description: 'Ferry times' }, accepts: [v2Option()] },
  { url: PAID, metadata: { description: 'Ferry times' }, accepts: [v2Option()] },
  { accepts: [v1Option({ resource: PAID })] },
])('reads each facilitator’s dialect alike (%#)', (item) => {
  expect(read({ x402Version: 2, ...item })).toMatchObject({
    key: PAID,
    description: 'Ferry times',
    warnings: [],
    endpoints: [
      { protocol: 'x402', terms: { options: [{ network: 'eip155:8453', amount: '7000', payTo: SELLER }] } },
    ],
  })
})

it('keeps a listing with a usable URL, whatever else is wrong', () => {
  expect(read({ ...bazaarItem({ method: 'FETCH' }, [{}]), x402Version: '2' })).toMatchObject({
    skipReason: null,
    warnings: ['unknown_method', 'no_options', 'unknown_version', 'no_description'],
    endpoints: [{ asListed: PAID }],
  })
})

it.each([
  [undefined, 'no_url'],
  ['/paid', 'bad_url'],
  ['mcp://tool/times', 'not_http'],
  ['http://localhost:4021/paid', 'private_host'],
])('skips the address %s as %s', (resource, skipReason) => {
  expect(read({ ...bazaarItem(), resource })).toMatchObject({ skipReason, endpoints: [] })
})

it('keys a paid MCP tool by its name, and lists its server', () => {
  expect(read({ ...bazaarItem({ toolName: 'times' }), type: 'mcp' })).toMatchObject({
    key: `${PAID} times`,
    endpoints: [{ protocol: 'mcp', terms: null }],
  })
})

it('does not take a version 1 description of fields for an example', () => {
  const withBody = (body) => ({ resource: PAID, accepts: [v1Option({ outputSchema: { input: { body } } })] })
  expect(termsOf(withBody({ port: { type: 'string' } })).exampleBody).toBeNull()
  expect(termsOf(withBody({ port: 'north' })).exampleBody.text).toBe('{"port":"north"}')
})

it.each([
  { body: { text: 'a'.repeat(5000) } },
  { queryParams: { a: '語'.repeat(250), b: '語'.repeat(250) } },
])('drops an example that is too large (%#)', (input) => {
  expect(read(bazaarItem(input)).warnings).toContain('example_too_large')
  expect(termsOf(bazaarItem(input))).toMatchObject({ exampleBody: null, exampleQuery: '' })
})
