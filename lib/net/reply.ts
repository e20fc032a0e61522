import { Halt, ignoreHalt } from '@/lib/core/verdicts'
import { afterAttentive } from './attention'
import { decompressed, decompressedAtOnce } from './decompress'
import { explainFailure } from './failures'
import { readRetryAfter } from './pacer'
import type { Head, Transfer } from './transfer'

const PREVIEW_LENGTH = 8192
const SKIM = { bytes: 64 * 1024, ms: 1000 }
const UTF_8 = new TextDecoder()

/** An answer whose body is still to come. The request's time limit keeps running until it is read or closed. */
export class Reply {
  /** The address that answered, after redirects. */
  readonly url: URL
  readonly status: number
  /** Time to the headers over all hops, without our own pacing. */
  readonly latencyMs: number
  /** False if a long stall of our own hid when the answer came, so that the latency is only a lower bound. */
  readonly isTimed: boolean
  /** The start of whatever has been read. */
  preview = ''
  readonly #headers: Head['headers']
  readonly #transfer: Transfer
  #isClosed = false

  constructor(url: URL, head: Head, transfer: Transfer) {
    this.url = url
    this.status = head.status
    this.latencyMs = head.latencyMs
    this.isTimed = head.isTimed
    this.#headers = head.headers
    this.#transfer = transfer
  }

  get ok(): boolean {
    return this.status >= 200 && this.status < 300
  }

  get retryAfterSeconds(): number | null {
    return readRetryAfter(this.header('retry-after'), Date.now())
  }

  header(name: string): string | null {
    const value = this.#headers[name]
    return Array.isArray(value) ? value.join(', ') : (value ?? null)
  }

  /** The limit is on decompressed bytes, so a bomb stops like any large body. */
  async *#chunks(maxBytes: number): AsyncGenerator<Buffer> {
    let left = maxBytes
    try {
      for await (const chunk of decompressed(
        this.#transfer.chunks(),
        this.header('content-encoding'),
        maxBytes,
      )) {
        yield chunk.subarray(0, left)
        left -= chunk.length
        if (left < 0) throw new Halt('too_large', `over ${maxBytes / 1024} KiB`)
      }
    } catch (error) {
      throw explainFailure(error)
    } finally {
      this.close()
    }
  }

  /** Reads a body that has all come, without the cost of streaming it. Null, and nothing is read, if it cannot. */
  #textAtOnce(maxBytes: number): string | null {
    const { whole } = this.#transfer
    const bytes = whole && decompressedAtOnce(whole, this.header('content-encoding'), maxBytes)
    const text = bytes && UTF_8.decode(bytes)
    // A stream leaves out a last character that is cut short.
    if (text === null || text.endsWith('\uFFFD')) return null
    this.preview = text.slice(0, PREVIEW_LENGTH)
    this.close()
    return text
  }

  /** The body as it arrives. */
  async *stream(maxBytes: number): AsyncGenerator<string> {
    const whole = this.#textAtOnce(maxBytes)
    if (whole !== null) return yield whole
    const decoder = new TextDecoder()
    for await (const chunk of this.#chunks(maxBytes)) {
      const text = decoder.decode(chunk, { stream: true })
      if (this.preview.length < PREVIEW_LENGTH)
        this.preview += text.slice(0, PREVIEW_LENGTH - this.preview.length)
      yield text
    }
  }

  async bytes(maxBytes: number): Promise<Buffer> {
    const chunks: Buffer[] = []
    for await (const chunk of this.#chunks(maxBytes)) chunks.push(chunk)
    return Buffer.concat(chunks)
  }

  async text(maxBytes: number): Promise<string> {
    const whole = this.#textAtOnce(maxBytes)
    if (whole !== null) return whole
    let text = ''
    for await (const part of this.stream(maxBytes)) text += part
    return text
  }

  /** The start of a body that decides nothing by itself. It is quick, and never fails. */
  async skim(): Promise<string> {
    if (this.#isClosed || this.#textAtOnce(SKIM.bytes) !== null) return this.preview
    const cancel = afterAttentive(SKIM.ms, () => this.close())
    await this.text(SKIM.bytes).catch(ignoreHalt)
    cancel()
    return this.preview
  }

  /** Lifts the request's time limit, for a reader who times each of its own waits and will close it. */
  keepOpen(): void {
    this.#transfer.stopClock()
  }

  close(): void {
    this.#isClosed = true
    this.#transfer.close()
  }
}
