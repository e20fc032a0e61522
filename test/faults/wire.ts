import { connect, createServer, type Socket } from 'node:net'
import { cleanUpLater } from '../clean-up'
import { listen } from '../loopback'

type Cut = 'refused' | 'dropped'

/** The one way from Assay to the test's internet: a relay on loopback that can be cut. */
export class Wire {
  port = 0
  #cut: Cut | null = null
  /** Each open socket, with the one that it feeds. */
  readonly #sockets = new Map<Socket, Socket>()

  static async to(farPort: number): Promise<Wire> {
    const wire = new Wire()
    const server = createServer((near) => wire.#relay(near, farPort))
    const { port } = await listen(server)
    cleanUpLater(async () => wire.cut('refused'))
    return Object.assign(wire, { port })
  }

  /**
   * Dropped, everything stays open and no byte passes. Refused, every connection is reset.
   * A closed port would be too easy, since Assay knows that the sandbox's is its own.
   */
  cut(how: Cut): void {
    this.#cut = how
    for (const socket of this.#sockets.keys()) how === 'dropped' ? socket.unpipe().pause() : socket.destroy()
  }

  /** What was dropped gets through late, as TCP would send it again. */
  mend(): void {
    if (this.#cut === 'dropped') for (const [from, to] of this.#sockets) from.pipe(to)
    this.#cut = null
  }

  #relay(near: Socket, farPort: number): void {
    if (this.#cut === 'refused') return void near.once('data', () => near.resetAndDestroy())
    const far = connect(farPort, '127.0.0.1').on('error', () => {})
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      this.#sockets.set(from, to)
      from.setNoDelay().on('close', () => {
        this.#sockets.delete(from)
        to.destroy()
      })
      if (!this.#cut) from.pipe(to)
    }
  }
}
