import { getScriptNonceFromHeaders } from 'next/dist/server/app-render/get-script-nonce-from-header'
import { expect, it, onTestFinished } from 'vitest'
import { listenOnLoopback } from '@/sandbox/hosting/loopback'
import { setSecurityHeaders } from './headers.mjs'

it('gives Next.js the fresh nonce that the response allows, whatever the visitor sends', async () => {
  const { port, close } = await listenOnLoopback((request, response) => {
    setSecurityHeaders(request, response)
    response.end(getScriptNonceFromHeaders(request.headers))
  })
  onTestFinished(close)

  const nonces = new Set(['chosen'])
  for (const header of ['content-security-policy', 'content-security-policy-report-only']) {
    const reply = await fetch(`http://127.0.0.1:${port}`, {
      headers: { [header]: "script-src 'nonce-chosen'" },
    })
    const nonce = await reply.text()
    expect(reply.headers.get('content-security-policy').split('; ')).toEqual(
      expect.arrayContaining([
        `script-src 'nonce-${nonce}' 'strict-dynamic'`,
        `style-src 'self' 'nonce-${nonce}'`,
      ]),
    )
    nonces.add(nonce)
  }
  expect(nonces.size).toBe(3)
})
