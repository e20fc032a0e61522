import { randomUUID } from 'node:crypto'
import { appendFileSync, closeSync, fstatSync, mkdirSync, openSync, readSync } from 'node:fs'
import { dirname } from 'node:path'
import { parseJson } from '@/lib/core/json'

type Line<Item> = Item & { position: number; id: string }

/**
 * What has happened, on the chains or elsewhere, as a file that is only appended to. Processes share it without a lock:
 * each line claims a position, and the first line to claim one has it.
 */
export class Journal<Item extends object> {
  readonly #lines: Line<Item>[] = []
  #bytesRead = 0

  constructor(private readonly path: string) {
    mkdirSync(dirname(path), { recursive: true })
  }

  /** Every entry so far, other processes' included. */
  read(): readonly Item[] {
    for (const text of this.#newText().split('\n')) {
      const line = text ? (parseJson(text) as Line<Item> | undefined) : undefined
      if (line?.position === this.#lines.length) this.#lines.push(line)
    }
    return this.#lines
  }

  /** False when another process took the position first. */
  claim(position: number, entry: Item): boolean {
    const id = randomUUID()
    // The first newline ends whatever a killed writer left unfinished.
    appendFileSync(this.path, `\n${JSON.stringify({ position, id, ...entry })}\n`)
    this.read()
    return this.#lines[position]?.id === id
  }

  #newText(): string {
    const file = openSync(this.path, 'a+')
    try {
      const buffer = Buffer.alloc(fstatSync(file).size - this.#bytesRead)
      const bytes = buffer.subarray(0, readSync(file, buffer, { position: this.#bytesRead }))
      const wholeLines = bytes.subarray(0, bytes.lastIndexOf('\n') + 1)
      this.#bytesRead += wholeLines.length
      return wholeLines.toString()
    } finally {
      closeSync(file)
    }
  }
}
