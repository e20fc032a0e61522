import { describe, expect, it } from 'vitest'
import { hang, serve, testClient } from '@/test/loopback'

/** Stops the whole thread without using the CPU, as a suspended or starved process is stopped. */
const stall = (ms) => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms)

async function ask(answer, timeoutMs) {
  const { origin } = await serve(() => answer)
  return testClient().http.send({ url: new URL(origin), trustedOrigin: origin, timeoutMs })
}

describe('a stall of our own', () => {
  it('does not time out an answer that lay unread, and leaves its latency unknown', async () => {
    const reply = await ask((response) => response.end('hello', () => stall(1600)), 1500)
    expect([await reply.text(100), reply.isTimed]).toEqual(['hello', false])
    expect(reply.latencyMs).toBeLessThan(1500)
  })

  it('does not save a host that never answers', async () => {
    const stallAndHang = () => hang(stall(300))
    await expect(ask(stallAndHang, 200)).rejects.toMatchObject({ reason: 'timeout' })
  })
})
