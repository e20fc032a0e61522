import { getAddress, zeroAddress } from 'viem'
import { expect, it } from 'vitest'
import { readConfig } from './config'
import { UsageError } from './errors'

it('defaults to the sandbox, and gives each mode a data folder of its own', () => {
  const [sandbox, live] = [readConfig({}), readConfig({ ASSAY_MODE: 'live' })]
  expect(sandbox).toMatchObject({ mode: 'sandbox', port: 3000, databaseUrl: null, usesInngest: false })
  expect(sandbox.bazaarUrls.join()).not.toContain('https:')
  expect(live).toMatchObject({
    hostRps: 2,
    hostBudget: 300,
    mcpRegistryUrl: 'https://registry.modelcontextprotocol.io',
  })
  expect(live.dataDir).not.toBe(sandbox.dataDir)
})

it('reads settings as people type them', () => {
  const config = readConfig({
    PORT: '',
    ASSAY_SOURCES: ' bazaar, base-usdc,',
    ASSAY_URL: 'https://Assay.example/',
    https_proxy: 'proxy.example:3128',
  })
  expect(config).toMatchObject({
    port: 3000,
    sources: ['bazaar', 'base-usdc'],
    publicUrl: 'https://assay.example',
    contactUrl: 'mailto:webmaster@assay.example',
    proxy: { https: 'http://proxy.example:3128' },
  })
})

it('names every wrong setting at once, without echoing a secret', () => {
  const read = () =>
    readConfig({
      PORT: '0',
      ASSAY_HOST_RPS: 'fast',
      ASSAY_URL: 'https://a.example/b',
      DATABASE_URL: 'mysql://u:secret@h',
    })
  expect(read).toThrow(UsageError)
  expect(read).toThrow(/DATABASE_URL must.*PORT must.*ASSAY_URL must.*ASSAY_HOST_RPS must/s)
  expect(read).not.toThrow(/secret/)
})

it('takes no script for a contact link', () => {
  expect(() => readConfig({ ASSAY_CONTACT: 'javascript:alert(1)' })).toThrow(/ASSAY_CONTACT/)
})

it.each([
  [{ INNGEST_DEV: '1' }, true],
  [{ INNGEST_DEV: '0' }, false],
  [{ INNGEST_DEV: 'False' }, false],
  [{ INNGEST_DEV: '1', ASSAY_MODE: 'live' }, false],
  [{ INNGEST_SIGNING_KEY: 'k' }, true],
])('with %o, uses Inngest: %s', (env, expected) => {
  expect(readConfig(env).usesInngest).toBe(expected)
})

it.each([
  { INNGEST_SIGNING_KEY: 'signkey-prod-' },
  { INNGEST_SIGNING_KEY_FALLBACK: 'signkey-prod- ' },
  { ASSAY_OPERATOR_TOKEN: 'guessable' },
  { ASSAY_LOG_FORMAT: 'xml' },
  { ASSAY_LOG_LEVEL: 'loud' },
])('refuses %o', (env) => {
  expect(() => readConfig(env)).toThrow(Object.keys(env)[0])
})

it("reads an audit's price in dollars, and has no treasury in live mode unless it is given one", () => {
  expect(readConfig({ ASSAY_MODE: 'live', ASSAY_AUDIT_PRICE: '$0.25' })).toMatchObject({
    auditPrice: '250000',
    baseTreasury: null,
    solanaTreasury: null,
  })
  const treasury = getAddress(`0x${'ab12cd34ef'.repeat(4)}`)
  expect(readConfig({ ASSAY_BASE_TREASURY: treasury }).baseTreasury).toBe(treasury.toLowerCase())
  for (const mistake of [
    { ASSAY_BASE_TREASURY: treasury.replace('12', '13') },
    { ASSAY_BASE_TREASURY: zeroAddress },
    { ASSAY_SOLANA_TREASURY: 'z'.repeat(44) },
    { ASSAY_AUDIT_PRICE: '0' },
    { ASSAY_AUDIT_PRICE: '0.0000001' },
  ])
    expect(() => readConfig(mistake)).toThrow(`${Object.keys(mistake)[0]} must`)
})
