import { describe, expect, it, vi } from 'vitest'
import { publicOnly } from './dispatchers'

describe('a guarded lookup', () => {
  function outcomeFor(error, found) {
    const done = vi.fn()
    publicOnly((_name, _options, answer) => answer(error, found, 4))('svc.example.com', {}, done)
    return done.mock.calls[0][0]
  }
  const all = (...addresses) => addresses.map((address) => ({ address }))

  it('passes public addresses', () => {
    expect(outcomeFor(null, '93.184.216.34')).toBeNull()
    expect(outcomeFor(null, all('93.184.216.34', '2606:4700::1'))).toBeNull()
  })

  it('refuses a name if any one of its addresses is private', () => {
    expect(outcomeFor(null, '10.0.0.1')).toMatchObject({ reason: 'private_address' })
    expect(outcomeFor(null, all('93.184.216.34', '::ffff:10.0.0.1'))).toMatchObject({
      reason: 'private_address',
    })
  })

  it('passes a failure on', () => {
    const error = new Error('no such name')
    expect(outcomeFor(error, undefined)).toBe(error)
  })
})
