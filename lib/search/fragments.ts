import { breathe } from '@/lib/core/breathe'

/** Runs of three characters are hashed into this many bits for each text. */
const BITS = 2048

function bitAt(text: string, at: number): number {
  const run = (text.charCodeAt(at) << 16) ^ (text.charCodeAt(at + 1) << 8) ^ text.charCodeAt(at + 2)
  return (Math.imul(run, 0x9e3779b1) >>> 16) % BITS
}

/** Finds the texts that have some fragments. Only those that may have each of their runs of three are read. */
export class FragmentIndex {
  private readonly width: number
  /** For each bit, the set of the texts that have it, 32 to a number. */
  private readonly sets: Int32Array

  private constructor(private readonly texts: string[]) {
    this.width = Math.ceil(texts.length / 32)
    this.sets = new Int32Array(BITS * this.width)
  }

  /** It lets other work go on meanwhile. */
  static async of(texts: string[]): Promise<FragmentIndex> {
    const made = new FragmentIndex(texts)
    for (const [index, text] of texts.entries()) {
      made.add(index, text)
      await breathe()
    }
    return made
  }

  private add(index: number, text: string): void {
    const { sets, width } = this
    for (let at = 0; at + 2 < text.length; at++) {
      const cell = bitAt(text, at) * width + (index >> 5)
      sets[cell] = (sets[cell] as number) | (1 << index)
    }
  }

  /** The indexes of the texts that have every one of the fragments, in order. */
  having(fragments: string[]): number[] {
    const { sets, width, texts } = this
    const possible = new Int32Array(width).fill(-1)
    for (const fragment of fragments) {
      for (let at = 0; at + 2 < fragment.length; at++) {
        const start = bitAt(fragment, at) * width
        for (let cell = 0; cell < width; cell++)
          possible[cell] = (possible[cell] as number) & (sets[start + cell] as number)
      }
    }
    // Made once: a closure over the loop's index would cost an allocation for every text.
    const hasAll = (text = ''): boolean => fragments.every((fragment) => text.includes(fragment))
    const found: number[] = []
    for (let index = 0; index < texts.length; index++) {
      if (((possible[index >> 5] as number) & (1 << index)) === 0) continue
      if (hasAll(texts[index])) found.push(index)
    }
    return found
  }
}
