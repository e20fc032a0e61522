import { expect, it } from 'vitest'
import { senderOf } from './requests'

const sender = (chain, hops) =>
  senderOf(new Request('http://assay.test', { headers: { 'x-forwarded-for': chain } }), hops)

it('believes only as many forwarded addresses as the operator has proxies', () => {
  expect(sender('192.0.2.1, 192.0.2.2, 192.0.2.3', 0)).toBe('192.0.2.3')
  expect(sender('192.0.2.1, 192.0.2.2, 192.0.2.3', 1)).toBe('192.0.2.2')
})

it('takes an IPv6 network for one sender, and a mapped address for its IPv4 one', () => {
  expect(sender('2001:db8::1', 0)).toBe(sender('2001:db8::2', 0))
  expect(sender('2001:db8::1', 0)).not.toBe(sender('2001:db8:1::1', 0))
  expect(sender('::ffff:192.0.2.1', 0)).toBe('192.0.2.1')
})
