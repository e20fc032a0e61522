import { expect, it } from 'vitest'
import { claimOn } from './interests'

const tenant = { subject: 'server.smithery.ai~ann~b', repositories: ['github.com/ann/b'] }

it.each([
  ['server.smithery.ai~ann~a', true],
  ['github.com/ann/b', true],
  ['server.smithery.ai~bob~b', false],
  ['server.smithery.ai', false],
  ['github.com/bob/b', false],
])("a claim to %s makes ann's tenant one's own: %s", (proven, isOwn) => {
  expect(claimOn(tenant, [proven]) !== null).toBe(isOwn)
})
