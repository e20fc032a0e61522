import { randomUUID } from 'node:crypto'
import { appendFileSync, closeSync, fstatSync, openSync, readSync } from 'node:fs'
import type { Hex } from 'viem'
import type { ChainId } from './contracts'

/** A block with one signed transaction, or a seal: empty blocks that make all before them final. */
export type Entry = { time: number } & ({ chainId: ChainId; transaction: Hex } | { isSeal: true })

type Line = Entry & { position: number; id: string }

/**
 * What has happened on the chains, as a file that is only appended to. Processes share it without a lock:
 * each line claims a position, and the first line to claim one has it.
 */
export class Journal {
  readonly #lines: Line[] = []
  #bytesRead = 0

  constructor(private readonly path: string) {}

  /** Every entry so far, other processes' included. */
  read(): readonly Entry[] {
    for (const text of this.#newText().split('\n')) {
      const line = parse(text)
      if (line?.position === this.#lines.length) this.#lines.push(line)
    }
    return this.#lines
  }

  /** False when another process took the position first. */
  claim(position: number, entry: Entry): boolean {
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

function parse(text: string): Line | null {
  try {
    return text ? JSON.parse(text) : null
  } catch {
    return null
  }
}
