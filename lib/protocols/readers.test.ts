import { describe, expect, it } from 'vitest'
import { bazaarItem } from '@/test/x402-samples'
import { signedForms } from './a2a/signed-forms'
import { readBazaarItem } from './x402/bazaar-item'

describe('nesting deeper than the stack', () => {
  const deep = JSON.parse(`${'['.repeat(20_000)}${']'.repeat(20_000)}`)

  it('in an example body is too large to send', () => {
    expect(readBazaarItem(bazaarItem({ body: deep }), 'sandbox')).toMatchObject({
      warnings: expect.arrayContaining(['example_too_large']),
      endpoints: [{ terms: { exampleBody: null } }],
    })
  })

  it('in a card has no signed form', () => {
    expect(signedForms({ name: 'ferries', deep }, { usesCurrentShape: false })).toEqual([])
  })
})
