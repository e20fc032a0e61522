import { Socket } from 'node:net'
import { buildConnector } from 'undici'

/** Every socket of one client. Destroying a dispatcher leaves those that are still connecting, so we keep count. */
export class Sockets {
  readonly #open = new Set<Socket>()

  constructor(readonly timeoutMs: number) {}

  connector(options: buildConnector.BuildOptions = {}): buildConnector.connector {
    const connect = buildConnector({ ...options, timeout: this.timeoutMs })
    return (target, done) => {
      // undici returns the socket, though its types do not say so.
      const socket: unknown = connect(target, done)
      if (socket instanceof Socket) this.#open.add(socket.once('close', () => this.#open.delete(socket)))
    }
  }

  destroy(): void {
    for (const socket of this.#open) socket.destroy()
  }
}
