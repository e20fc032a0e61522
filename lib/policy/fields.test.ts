import { expect, test } from 'vitest'
import { line, prose, readPastedAddress, readPastedService, readPastedTransaction, unwrap } from './fields'
import { readTarget, spellTarget } from './targets'

const EVM = `0x${'ab'.repeat(20)}`
const TOKEN = `0x${'12'.repeat(20)}`
const SOL = 'EPjFWdd5AufqSSqeM2qN1xzybapC8G4wEGGkZwyTDt1v'
const HASH = `0x${'cd'.repeat(32)}`

test.each([
  ['API.Example.com.', 'api.example.com'],
  [' <https://api.example.com:8443/mcp?x=1#y>\n', 'api.example.com'],
  ['api.example.com:8443/v1', 'api.example.com'],
  ['\u200b“bücher.example”', 'xn--bcher-kva.example'],
  ['https://server.smithery.ai/@Ann/tool/mcp', 'server.smithery.ai~Ann~tool'],
  ['Server.Smithery.ai~Ann~tool', 'server.smithery.ai~Ann~tool'],
  ['https://assay.example/services/api.example.com#demand', 'api.example.com'],
  ['https://other.example/services/api.example.com', 'other.example'],
  ['ftp://api.example.com', null],
  ['two words', null],
  ['', null],
])('reads the service in %j', (text, id) => {
  expect(readPastedService(text, 'https://assay.example')).toBe(id)
})

test.each([
  [` ${EVM.toUpperCase()} `, EVM],
  [`eip155:8453:${EVM}`, EVM],
  [`ethereum:${EVM}@8453`, EVM],
  [`https://basescan.org/address/${EVM}#tokentxns`, EVM],
  [`solana:5eykt4UsFv8P8NJdTREpY1vzqKqZKvdp:${SOL}`, SOL],
  [`https://explorer.solana.com/address/${SOL}?cluster=mainnet`, SOL],
  [`ethereum:${TOKEN}@8453/transfer?address=${EVM}&uint256=1`, EVM],
  [`ethereum:${TOKEN}@8453/transfer?address=ann.eth`, null],
  [`basescan.org/token/${TOKEN}?a=${EVM}`, EVM],
  [EVM.slice(2), EVM],
  [`${EVM}.`, EVM],
  [`(${EVM})`, EVM],
  [SOL.slice(0, -4), null],
  [HASH, null],
  [EVM.slice(0, -1), null],
])('reads the address in %j', (text, address) => {
  expect(readPastedAddress(text)).toBe(address)
})

test('reads a transaction bare or from an explorer', () => {
  expect(readPastedTransaction(`https://basescan.org/tx/${HASH.toUpperCase()}/`)).toBe(HASH)
  expect(readPastedTransaction(`(${HASH}).`)).toBe(HASH)
  expect(readPastedTransaction(HASH.slice(2))).toBe(HASH)
  expect(readPastedTransaction(SOL + SOL)).toBe(SOL + SOL)
  expect(readPastedTransaction(EVM)).toBeNull()
})

test('keeps markup and paragraphs, drops controls, and refuses rather than cuts', () => {
  expect(prose().parse(' <b>a</b>\0\u202e\r\n\r\n\r\nb ')).toBe('<b>a</b>\n\nb')
  expect(line().parse('a\n b')).toBe('a b')
  expect(prose(1, 5).safeParse('123456').error.issues[0].message).toBe('must be at most 5 characters')
  expect(prose().safeParse(' \n').error.issues[0].message).toBe('must not be empty')
})

test('gives each target one spelling', () => {
  const spellings = ['rating', 'category', 'probe:1:2', 'listing:3', 'ledger:4', 'review:5', 'case:6']
  for (const text of [...spellings, `exclusion:solana:${SOL}:${SOL}:loop`, `payment:base:${HASH}`])
    expect(spellTarget(readTarget(text))).toBe(text)
  expect(spellTarget(readTarget(`payment:base:${HASH.toUpperCase()}`))).toBe(`payment:base:${HASH}`)
  for (const text of ['probe:01:2', 'probe:1', 'listing:9999999999', 'rating\n'])
    expect(readTarget(text)).toBeNull()
})

test('unwraps a paste whatever runs through its middle', () => {
  const text = `a${' '.repeat(1_000_000)}b`
  expect(unwrap(` "${text}", `)).toBe(text)
})
