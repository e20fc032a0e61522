import { once } from 'node:events'
import { createServer, type RequestListener } from 'node:http'
import { type AddressInfo, connect } from 'node:net'
import { Agent } from 'undici'

export interface Listener {
  port: number
  close(): Promise<void>
}

/** Clients hang up first. Were the server to, a request could race the close and fail by chance. */
const KEEP_ALIVE_MS = 65_000

export async function listenOnLoopback(app: RequestListener): Promise<Listener> {
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, app)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    port: (server.address() as AddressInfo).port,
    close: async () => {
      const closed = once(server.close(), 'close')
      server.closeAllConnections()
      await closed
    },
  }
}

/** A fetch that takes every hostname to one loopback port, so that nothing can leave the machine. */
export function loopbackFetch(port: () => number): typeof fetch {
  const dispatcher = new Agent({
    connect: (_options, connected) => {
      const socket = connect({ port: port(), host: '127.0.0.1', noDelay: true }, () =>
        connected(null, socket),
      )
      socket.once('error', (error) => connected(error, null))
    },
  })
  return (input, init) => fetch(input, { ...init, dispatcher } as RequestInit)
}
