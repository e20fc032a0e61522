import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFile } from 'node:fs/promises'
import { createServer } from 'node:https'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'
import { describe, expect, it, onTestFinished } from 'vitest'
import { loopbackCertificate } from '@/test/certificate'
import { temporaryFolder } from '@/test/clean-up'
import { serve } from '@/test/loopback'
import { acceptTunnel, serveProxy } from '@/test/proxy-server'
import { bazaarItem, paymentRequired, v2Option } from '@/test/x402-samples'

const ASSAY = fileURLToPath(new URL('../assay.mjs', import.meta.url))
const folder = await temporaryFolder()

async function fileOf(name, content) {
  await writeFile(join(folder, name), content)
  return join(folder, name)
}

/** A request's time limit is set above a test's, so a timer or socket that outlives the command fails the test. */
async function assayProbe(args, settings = {}) {
  const env = { PATH: process.env.PATH, ASSAY_HOST_RPS: '1000', ASSAY_TIMEOUT_MS: '120000', ...settings }
  const child = spawn(process.execPath, [ASSAY, 'probe', ...args], { env, cwd: folder })
  onTestFinished(() => void child.kill())
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ])
  return { code, stdout, stderr }
}

async function jsonOf(args, settings) {
  const { code, stdout, stderr } = await assayProbe([...args, '--allow-private', '--json'], settings)
  expect([code, stderr]).toEqual([0, ''])
  return JSON.parse(stdout)
}

describe('assay probe --json', () => {
  it('compares a route with its listing, over TLS through a proxy', async () => {
    const certificate = loopbackCertificate()
    const large = paymentRequired(undefined, { error: 'x'.repeat(20_000) })
    const host = await serve(
      ({ line }) => (line === 'POST /paid' ? large : undefined),
      createServer(certificate),
    )
    const proxy = await serveProxy(
      () => undefined,
      acceptTunnel((socket) => host.server.emit('connection', socket)),
    )
    const listing = JSON.stringify(bazaarItem({ method: 'POST' }, [v2Option({ amount: '9000' })]))
    const args = [`https://127.0.0.1:${host.port}/paid`, '--listing', await fileOf('item.json', listing)]
    const settings = {
      HTTPS_PROXY: proxy.origin,
      NODE_EXTRA_CA_CERTS: await fileOf('ca.pem', certificate.cert),
    }
    expect(await jsonOf(args, settings)).toMatchObject({
      verdict: 'confirmed',
      reason: 'ok',
      countsAgainstUptime: false,
      amount: '7000',
      listedAmount: '9000',
      usdPrice: '0.007',
      priceDrift: true,
    })
    expect(proxy.tunnels[0].target).toBe(`127.0.0.1:${host.port}`)
  })

  it('counts tools, and exits though the server leaves its streams open', async () => {
    const results = {
      initialize: { protocolVersion: '2025-11-25', capabilities: { tools: {} } },
      'tools/list': { tools: [{ name: 'times', inputSchema: {} }] },
    }
    const { origin } = await serve(({ json }) => {
      const result = results[json?.method]
      const body = `data: ${JSON.stringify({ jsonrpc: '2.0', id: json?.id, result })}\n\n`
      return result && { headers: { 'content-type': 'text/event-stream' }, body, keepOpen: true }
    })
    expect(await jsonOf([`${origin}/mcp`])).toMatchObject({
      protocol: 'mcp',
      verdict: 'confirmed',
      toolCount: 1,
    })
  })

  it('exits with 0 for a failing service, and gives null for what it could not learn', async () => {
    const { origin } = await serve(({ path }) => (path === '/robots.txt' ? undefined : { status: 500 }))
    expect(await jsonOf([origin, '--protocol', 'a2a'])).toMatchObject({
      verdict: 'down',
      reason: 'server_error',
      countsAgainstUptime: true,
      skillCount: null,
      signature: null,
    })
  })
})

describe('assay probe', () => {
  it('prints a stranger’s text without its terminal escapes', async () => {
    const nasty = '\x1b]0;title\x07\x9b2J\u202e\r\nconfirmed'
    const { origin } = await serve(({ path, host }) => {
      if (path === '/a2a') return { body: nasty }
      return { body: { name: `Ferries${nasty}`, url: `http://${host}/a2a`, skills: [] } }
    })
    const { code, stdout } = await assayProbe([origin, '--allow-private'])
    expect(code).toBe(0)
    expect(stdout).toMatch(
      /^invalid: A2A at [\s\S]*Card +Ferries[\s\S]*Excerpt +\]0;title[\s\S]*Repeat +curl /,
    )
    expect(stdout).toMatch(/^[\x20-\x7e]+\n(?: {2}[\x20-\x7e]+\n)+$/)
  })

  it('leaves a private address alone unless told, and says how to tell it', async () => {
    const server = await serve(() => paymentRequired())
    const { code, stdout } = await assayProbe([server.origin])
    expect([code, server.connections]).toEqual([0, 0])
    expect(stdout).toMatch(/^untested: [\s\S]*--allow-private/)
  })

  it.each([
    [() => ['not a url'], 'not a valid URL'],
    [(url) => [url, '--protocol', 'soap'], 'mcp, a2a, x402'],
    [(url) => [url, '--allow-private', '--listing', 'absent.json'], 'does not exist'],
  ])('exits with 2 on bad usage (%#), having sent nothing', async (argsFor, message) => {
    const server = await serve(() => undefined)
    expect(await assayProbe(argsFor(server.origin))).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    })
    expect(server.connections).toBe(0)
  })
})
