import { expect, it } from 'vitest'
import { atomicAmount, formatUsdc, usdOf } from './money'

const USDC = { network: 'eip155:8453', asset: '0x833589fcd6edb6e08f4c7c32d4f71b54bda02913' }

it.each([
  ['1', '0.000001'],
  ['5000', '0.005'],
  ['2000000', '2.00'],
  ['9007199254740993000001', '9007199254740993.000001'],
])('shows %s atomic units as exactly $%s', (amount, dollars) =>
  expect(usdOf({ ...USDC, amount })).toBe(dollars),
)

it('shows no dollars for a testnet, or for the same address on another network', () => {
  expect(
    usdOf({ network: 'eip155:84532', asset: '0x036cbd53842c5426634e7929541ec2318f3dcf7e', amount: '1' }),
  ).toBeNull()
  expect(usdOf({ ...USDC, network: 'eip155:56', amount: '1' })).toBeNull()
})

it('takes only digits for an amount', () => {
  expect(['007', '0.005', '-1', '1e6', '', 5000, '9'.repeat(79)].map(atomicAmount)).toEqual([
    '7',
    ...Array(6).fill(null),
  ])
})

it.each([
  ['0', '$0.00'],
  ['1', '$0.000001'],
  ['1999999', '$1.99'],
  ['2500000000', '$2,500.00'],
  ['9007199254740993999999', '$9,007,199,254,740,993'],
])('writes a volume of %s as %s', (amount, text) => expect(formatUsdc(amount)).toBe(text))
