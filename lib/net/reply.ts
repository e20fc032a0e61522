import type { IncomingHttpHeaders } from 'node:http'
import type { Readable } from 'node:stream'
import { Halt, ignoreHalt } from '@/lib/core/verdicts'
import { decompressed } from './decompress'
import { readRetryAfter } from './pacer'

const PREVIEW_LENGTH = 8192
const SKIM = { bytes: 64 * 1024, ms: 1000 }

interface Source {
  url: URL
  status: number
  headers: IncomingHttpHeaders
  latencyMs: number
  body: Readable
  explain(error: unknown): Halt
  /** Stops the request's timer and frees its socket. */
  release(): void
}

/** An answer whose body is still to come. The request's time limit keeps running until it is read or closed. */
export class Reply {
  /** The address that answered, after redirects. */
  readonly url: URL
  readonly status: number
  /** Time to the headers over all hops, without our own pacing. */
  readonly latencyMs: number
  /** The start of whatever has been read. */
  preview = ''
  readonly #source: Source
  #isClosed = false

  constructor(source: Source) {
    this.url = source.url
    this.status = source.status
    this.latencyMs = source.latencyMs
    this.#source = source
  }

  get ok(): boolean {
    return this.status >= 200 && this.status < 300
  }

  get retryAfterSeconds(): number | null {
    return readRetryAfter(this.header('retry-after'), Date.now())
  }

  header(name: string): string | null {
    const value = this.#source.headers[name]
    return Array.isArray(value) ? value.join(', ') : (value ?? null)
  }

  /** The limit is on decompressed bytes, so a bomb stops like any large body. */
  async *#chunks(maxBytes: number): AsyncGenerator<Buffer> {
    let left = maxBytes
    try {
      for await (const chunk of decompressed(this.#source.body, this.header('content-encoding'), maxBytes)) {
        yield chunk.subarray(0, left)
        left -= chunk.length
        if (left < 0) throw new Halt('too_large', `over ${maxBytes / 1024} KiB`)
      }
    } catch (error) {
      throw this.#source.explain(error)
    } finally {
      this.close()
    }
  }

  /** The body as it arrives. */
  async *stream(maxBytes: number): AsyncGenerator<string> {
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
    let text = ''
    for await (const part of this.stream(maxBytes)) text += part
    return text
  }

  /** The start of a body that decides nothing by itself. It is quick, and never fails. */
  async skim(): Promise<string> {
    if (this.#isClosed) return this.preview
    const timer = setTimeout(() => this.close(), SKIM.ms)
    await this.text(SKIM.bytes).catch(ignoreHalt)
    clearTimeout(timer)
    return this.preview
  }

  close(): void {
    this.#isClosed = true
    this.#source.release()
  }
}
