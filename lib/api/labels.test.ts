import { expect, it } from 'vitest'
import { z } from 'zod'
import { ecosystem } from './ecosystem-schemas'
import * as endpointSchemas from './endpoint-schemas'
import { declared, measured, provenanceOf } from './labels'
import { envelope } from './respond'
import * as schemas from './schemas'
import * as walletSchemas from './wallet-schemas'

it.each(Object.entries({ ...schemas, ...endpointSchemas, ...walletSchemas, ecosystem }))(
  'every field of %s has a label',
  (_, schema) => {
    const labelled = Object.keys(provenanceOf(schema)).map((path) => path.split(/[.[]/)[0])
    expect(new Set(labelled)).toEqual(new Set(Object.keys(schema.shape)))
  },
)

it('refuses a field with no label, however deep', () => {
  const schema = z.object({
    list: measured(z.array(z.object({ inner: z.object({ bare: z.string() }) })), ''),
  })
  expect(() => provenanceOf(schema)).toThrow('list[].inner.bare')
})

it('lets no unlabelled field into a reply', async () => {
  const reply = envelope(z.object({ name: declared(z.string(), '') }), { name: 'a', secret: 'b' })
  expect(await reply.json()).toEqual({ data: { name: 'a' }, provenance: { name: 'declared' } })
})

it("labels a publisher's words as declared, and scores as derived", () => {
  expect(provenanceOf(schemas.serviceDetail)).toMatchObject({
    name: 'declared',
    description: 'declared',
    'trust.score': 'derived',
    'uptime.confirmed': 'measured',
    'endpoints[].x402.options[].amount': 'measured',
    'endpoints[].x402.listedOptions[].amount': 'declared',
  })
})
