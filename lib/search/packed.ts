// A search document as a web process keeps it: numbers in place of stems.

/** No position of a tsvector reaches this. */
const POSITIONS = 2 ** 14
/** Weights have two decimals and are at most 1, so their hundredths fit below this. */
const WEIGHTS = 128

export interface StoredDocument {
  id: string
  digest: string
  owner: string
  /** A tsvector as text: `'rain':4,7 'tide':1`. */
  words: string
  weights: number[]
  gist: Record<string, number>
}

export interface PackedDocument extends Pick<StoredDocument, 'id' | 'digest' | 'owner'> {
  /** A stem's number and a position in each, in order. */
  words: Float64Array
  /** A stem's number and its weight in each. */
  gist: Uint32Array
  /** In hundredths. */
  weights: Uint8Array
}

/** Numbers each stem once. */
export class Vocabulary {
  readonly stems: string[] = []
  readonly numbers = new Map<string, number>()

  numberOf(stem: string): number {
    const known = this.numbers.get(stem)
    if (known !== undefined) return known
    // A copy, since a slice would keep the whole text that it was cut from.
    const own = Buffer.from(stem).toString()
    this.numbers.set(own, this.stems.length)
    return this.stems.push(own) - 1
  }
}

function packWords(text: string, vocabulary: Vocabulary): Float64Array {
  const packed: number[] = []
  for (let at = 0; at < text.length; at++) {
    const end = text.indexOf("':", at + 1)
    const first = vocabulary.numberOf(text.slice(at + 1, end)) * POSITIONS
    at = end + 1
    do {
      let position = 0
      for (
        let digit = text.charCodeAt(++at) - 48;
        digit >= 0 && digit <= 9;
        digit = text.charCodeAt(++at) - 48
      )
        position = position * 10 + digit
      packed.push(first + position)
    } while (text[at] === ',')
  }
  return new Float64Array(packed).sort()
}

export function pack(stored: StoredDocument, vocabulary: Vocabulary): PackedDocument {
  const { id, digest, owner, words, weights, gist } = stored
  const hundredths = (weight: number): number => Math.round(weight * 100)
  return {
    id,
    digest,
    owner,
    words: packWords(words, vocabulary),
    gist: new Uint32Array(
      Object.entries(gist).map(([stem, weight]) => vocabulary.numberOf(stem) * WEIGHTS + hundredths(weight)),
    ),
    weights: new Uint8Array(weights.map(hundredths)),
  }
}

export function stemOfWord(entry: number): number {
  return Math.floor(entry / POSITIONS)
}

export function stemOfGist(entry: number): number {
  return Math.floor(entry / WEIGHTS)
}

export function weightOfGist(entry: number): number {
  return (entry % WEIGHTS) / 100
}

/** 0 for a stem that its gist lacks. */
export function weightInGist({ gist }: PackedDocument, stem: number): number {
  for (let at = 0; at < gist.length; at++)
    if (stemOfGist(gist[at] as number) === stem) return weightOfGist(gist[at] as number)
  return 0
}

export function positionOfWord(entry: number): number {
  return entry - stemOfWord(entry) * POSITIONS
}

/** Where in its words a stem's entries start, or would. */
export function startOf({ words }: PackedDocument, stem: number): number {
  const first = stem * POSITIONS
  let low = 0
  for (let high = words.length; low < high; ) {
    const middle = (low + high) >> 1
    if ((words[middle] as number) < first) low = middle + 1
    else high = middle
  }
  return low
}
