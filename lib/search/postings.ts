import { type PackedDocument, stemOfGist, stemOfWord, type Vocabulary } from './packed'

/** One list of documents for each stem, end to end. */
interface Lists {
  starts: Uint32Array
  documents: Uint32Array
  /** What each document holds for that stem, as `PackedDocument` has it. */
  entries: Uint32Array | null
}

function listsOf(all: PackedDocument[], part: 'words' | 'gist', stemCount: number): Lists {
  const stemOf = part === 'words' ? stemOfWord : stemOfGist
  const forEachStem = (visit: (stem: number, document: number, entry: number) => void): void => {
    for (const [document, { [part]: entries }] of all.entries()) {
      for (let at = 0, last = -1; at < entries.length; at++) {
        const stem = stemOf(entries[at] as number)
        if (stem !== last) visit(stem, document, entries[at] as number)
        last = stem
      }
    }
  }
  const starts = new Uint32Array(stemCount + 1)
  forEachStem((stem) => {
    starts[stem + 1] = (starts[stem + 1] as number) + 1
  })
  for (let stem = 0; stem < stemCount; stem++)
    starts[stem + 1] = (starts[stem + 1] as number) + (starts[stem] as number)
  const next = starts.slice()
  const documents = new Uint32Array(starts[stemCount] as number)
  const entries = part === 'gist' ? new Uint32Array(documents.length) : null
  forEachStem((stem, document, entry) => {
    const at = next[stem] as number
    next[stem] = at + 1
    documents[at] = document
    if (entries) entries[at] = entry
  })
  return { starts, documents, entries }
}

/** Which documents have each stem. A document is named by its place in `documents`, which are in the order of their ids. */
export class Postings {
  /** Equal for the documents of one owner. */
  readonly owners: Uint32Array
  private readonly places: Map<string, number>
  private readonly inWords: Lists
  private readonly inGist: Lists

  constructor(
    readonly documents: PackedDocument[],
    readonly vocabulary: Vocabulary,
  ) {
    const lastOfOwner = new Map(documents.map(({ owner }, place) => [owner, place]))
    this.owners = Uint32Array.from(documents, ({ owner }) => lastOfOwner.get(owner) as number)
    this.places = new Map(documents.map(({ id }, place) => [id, place]))
    this.inWords = listsOf(documents, 'words', vocabulary.stems.length)
    this.inGist = listsOf(documents, 'gist', vocabulary.stems.length)
  }

  placeOf(id: string): number | undefined {
    return this.places.get(id)
  }

  at(place: number): PackedDocument {
    return this.documents[place] as PackedDocument
  }

  /** One that no document has is given a number that none has either. */
  numberOf(stem: string): number {
    return this.vocabulary.numbers.get(stem) ?? -1
  }

  /** How many services use a stem. */
  countOf(stem: number): number {
    const { starts } = this.inWords
    return Math.max(0, (starts[stem + 1] ?? 0) - (starts[stem] ?? 0))
  }

  having(stem: number): Uint32Array {
    const { starts, documents } = this.inWords
    return documents.subarray(starts[stem] ?? 0, starts[stem + 1] ?? 0)
  }

  /** With the entry of each one's gist. */
  havingInGist(stem: number): { documents: Uint32Array; entries: Uint32Array } {
    const { starts, documents, entries } = this.inGist
    const [start, end] = [starts[stem] ?? 0, starts[stem + 1] ?? 0]
    return {
      documents: documents.subarray(start, end),
      entries: (entries as Uint32Array).subarray(start, end),
    }
  }
}
