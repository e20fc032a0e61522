import { gzipSync } from 'node:zlib'
import { afterAll, expect, it } from 'vitest'
import { listenOnLoopback } from '@/sandbox/hosting/loopback'
import { setSecurityHeaders } from './headers.mjs'
import { isSharedPage, keepingPages } from './kept-pages.mjs'

let [state, renderings] = ['first', 0]

function render({ url, headers }, response) {
  const [, nonce] = /nonce-([^']+)/.exec(headers['content-security-policy'])
  const html = `<script nonce="${nonce}"></script>${url}${headers['x-meddling'] ?? ''} ${++renderings}`
  const isGzipped = headers['accept-encoding'].includes('gzip')
  response.statusCode = url.includes('missing') ? 404 : 200
  response.setHeader('link', `</style.css>; nonce="${nonce}"`)
  if (isGzipped) response.setHeader('content-encoding', 'gzip')
  response.write(isGzipped ? gzipSync(html) : html)
  setTimeout(() => response.end(), 10)
}

const answerPage = keepingPages(async () => state, render)
const server = await listenOnLoopback((request, response) => {
  const nonce = setSecurityHeaders(request, response)
  if (isSharedPage(request.url.split('?')[0], request)) void answerPage(request, response, nonce)
  else render(request, response)
})
afterAll(() => server.close())

/** Which rendering it was sent. Each answer must have its own nonce throughout. */
async function visit(path, headers = {}) {
  const response = await fetch(`http://127.0.0.1:${server.port}${path}`, { headers })
  const [, nonce] = /nonce-([^']+)/.exec(response.headers.get('content-security-policy'))
  const [html, rendering] = (await response.text()).split(/ (?=\d+$)/)
  expect(html).toBe(`<script nonce="${nonce}"></script>${path}`)
  expect(response.headers.get('link')).toContain(nonce)
  return rendering
}

it.each(['gzip', 'identity'])('renders a page once until anything changes, as %s', async (encoding) => {
  state = `before ${encoding}`
  const ask = () => visit('/?page=2', { 'accept-encoding': encoding })
  const first = await Promise.all([ask(), ask(), ask()])
  expect(new Set([...first, await ask()]).size).toBe(1)
  state = encoding
  expect(await ask()).not.toBe(first[0])
})

it("lets no visitor's headers shape the page that the next is sent", async () => {
  expect(await visit('/tiers', { 'x-meddling': 'yes' })).toBe(await visit('/tiers'))
})

it.each([
  ['/', { cookie: 'session=1' }],
  ['/', { authorization: 'Bearer 1' }],
  ['/', { rsc: '1' }],
  ['/dashboard', {}],
  ['/?missing', {}],
  ['/?data-passing', {}],
])('never sends %s with %o twice, or to another', async (path, headers) => {
  const sent = [await visit(path, headers), await visit(path), await visit(path, headers)]
  expect(new Set(sent).size).toBe(3)
})
