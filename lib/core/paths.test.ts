import { expect, it } from 'vitest'
import { BASE, SOLANA, USDC } from './networks'
import { explorerUrl, readWalletId, walletPath } from './paths'

const ON_BASE = { network: BASE, address: USDC[BASE] }
const ON_SOLANA = { network: SOLANA, address: USDC[SOLANA] }

it('reads a network by name or id, an EVM address in any case, and a Solana address as it is', () => {
  expect(readWalletId({ network: 'base', address: USDC[BASE].toUpperCase() })).toEqual(ON_BASE)
  expect(readWalletId(ON_BASE)).toEqual(ON_BASE)
  expect(readWalletId({ network: 'solana', address: USDC[SOLANA] })).toEqual(ON_SOLANA)
})

it.each([
  ['polygon', USDC[BASE], /must be base or solana/],
  ['constructor', USDC[BASE], /must be base or solana/],
  ['base', USDC[SOLANA], /40 hexadecimal/],
  ['base', `${USDC[BASE]}\n`, /40 hexadecimal/],
  ['solana', USDC[BASE], /base58/],
])('says what is wrong with %s/%s', (network, address, problem) =>
  expect(readWalletId({ network, address })).toMatch(problem),
)

it('links by the short name, and to an explorer only where it knows one', () => {
  expect(walletPath(ON_SOLANA)).toBe(`/wallets/solana/${USDC[SOLANA]}`)
  expect(explorerUrl(BASE, 'tx', '0x12/..')).toBe('https://basescan.org/tx/0x12%2F..')
  expect(explorerUrl('eip155:137', 'tx', '0x12')).toBeNull()
})
