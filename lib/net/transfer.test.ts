import { createServer } from 'node:net'
import { expect, it, vi } from 'vitest'
import { listen, testClient } from '@/test/loopback'

it('keeps a whole answer whose host hangs up before we have read it', async () => {
  const body = 'a'.repeat(66_000)
  const answer = `HTTP/1.1 200 OK\r\ncontent-length: ${body.length}\r\n\r\n${body}`
  const { origin, sockets } = await listen(
    createServer((socket) => socket.once('data', () => socket.end(answer))),
  )
  const reply = await testClient().http.send({ url: new URL(origin), trustedOrigin: origin })
  await vi.waitFor(() => expect(sockets.size).toBe(0))
  expect(await reply.text(body.length)).toBe(body)
})
