import { once } from 'node:events'
import { connect, createServer, type Socket } from 'node:net'
import { cleanUpLater } from '../database'

/** The one way from Assay to the test's internet: a relay on loopback that can be cut. */
export class Wire {
  port = 0
  #isSilent = false
  /** Each open socket, with the one that it feeds. */
  readonly #sockets = new Map<Socket, Socket>()
  readonly #server = createServer((near) => this.#relay(near))

  private constructor(private readonly farPort: number) {}

  static async to(farPort: number): Promise<Wire> {
    const wire = new Wire(farPort)
    await wire.mend()
    cleanUpLater(async () => wire.cut('refused'))
    return wire
  }

  /** Refused, nothing listens and what was open is reset. Dropped, everything stays open and no byte passes. */
  cut(how: 'refused' | 'dropped'): void {
    this.#isSilent = how === 'dropped'
    if (!this.#isSilent) this.#server.close()
    for (const socket of this.#sockets.keys()) this.#isSilent ? socket.unpipe().pause() : socket.destroy()
  }

  /** What was dropped gets through late, as TCP would send it again. */
  async mend(): Promise<void> {
    if (this.#isSilent) for (const [from, to] of this.#sockets) from.pipe(to)
    this.#isSilent = false
    if (!this.#server.listening) await once(this.#server.listen(this.port, '127.0.0.1'), 'listening')
    this.port = this.#server.address().port
  }

  #relay(near: Socket): void {
    const far = connect(this.farPort, '127.0.0.1')
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      this.#sockets.set(from, to)
      from.setNoDelay().on('error', () => {})
      from.on('close', () => {
        this.#sockets.delete(from)
        to.destroy()
      })
      if (!this.#isSilent) from.pipe(to)
    }
  }
}
