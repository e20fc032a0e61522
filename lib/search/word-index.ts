import { breathe } from '@/lib/core/breathe'
import { chunked } from '@/lib/core/collections'
import { FragmentIndex } from './fragments'

const WORDS_PER_LINE = 32
/** Every address would be a word of its own, but its parts are the words of many. */
const BETWEEN_WORDS = /[ -/:-@[-`{-~]+/

async function textsByWord(texts: string[]): Promise<Map<string, number[]>> {
  const byWord = new Map<string, number[]>()
  for (const [index, text] of texts.entries()) {
    for (const word of text.split(BETWEEN_WORDS)) {
      const having = byWord.get(word)
      if (!having) byWord.set(word, [index])
      else if (having[having.length - 1] !== index) having.push(index)
    }
    await breathe()
  }
  return byWord
}

/**
 * Finds the texts that have some fragments. It searches each distinct word once, so a word that half of them have costs
 * little more than a rare one.
 */
export class WordIndex {
  private constructor(
    private readonly all: string[],
    /** The distinct words, each followed by a space. */
    private readonly lines: string[],
    private readonly lineIndex: FragmentIndex,
    /** Each word's texts, end to end, and where each word's begin. */
    private readonly texts: Uint32Array,
    private readonly starts: Uint32Array,
  ) {}

  /** It lets other work go on meanwhile. */
  static async of(all: string[]): Promise<WordIndex> {
    const byWord = await textsByWord(all)
    const lists = [...byWord.values()]
    const starts = new Uint32Array(lists.length + 1)
    for (const [word, { length }] of lists.entries()) starts[word + 1] = (starts[word] as number) + length
    const texts = new Uint32Array(starts[lists.length] as number)
    for (const [word, list] of lists.entries()) texts.set(list, starts[word])
    const lines = chunked([...byWord.keys()], WORDS_PER_LINE).map((words) => [...words, ''].join(' '))
    return new WordIndex(all, lines, await FragmentIndex.of(lines), texts, starts)
  }

  private wordsHaving(fragment: string): number[] {
    const words: number[] = []
    for (const place of this.lineIndex.having([fragment])) {
      const line = this.lines[place] as string
      for (let word = place * WORDS_PER_LINE, end = -1, hit = line.indexOf(fragment); hit >= 0; word++) {
        end = line.indexOf(' ', end + 1)
        if (hit > end) continue
        words.push(word)
        hit = line.indexOf(fragment, end + 1)
      }
    }
    return words
  }

  /** The indexes of the texts that have every one of the fragments, in order. */
  having(fragments: string[]): number[] {
    const { all, texts, starts } = this
    const pieces = [...new Set(fragments.flatMap((fragment) => fragment.split(BETWEEN_WORDS)))].filter(
      Boolean,
    )
    const counts = new Uint16Array(all.length)
    for (const [passed, piece] of pieces.entries()) {
      for (const word of this.wordsHaving(piece)) {
        for (let at = starts[word] as number; at < (starts[word + 1] as number); at++)
          if (counts[texts[at] as number] === passed) counts[texts[at] as number] = passed + 1
      }
    }
    const found: number[] = []
    for (let index = 0; index < counts.length; index++) if (counts[index] === pieces.length) found.push(index)
    const punctuated = fragments.filter((fragment) => BETWEEN_WORDS.test(fragment))
    if (punctuated.length === 0) return found
    return found.filter((index) => punctuated.every((fragment) => all[index]?.includes(fragment)))
  }
}
