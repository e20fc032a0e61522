import fc from 'fast-check'

type Edit = (text: string) => string

/** Left alone, fast-check favours the two ends of a range. */
export const place = fc.noBias(fc.nat())

const MARKS = [...'\0\t\n\r "\'`\\/%{}[]<>()&#?:;,.=*_-|$!@~\x1b\x7f\x85\xa0\u200b\u2028\u202e\ufeff\uffffİß']
const WORDS = [
  '\ud800',
  '\udfff',
  '😀',
  '\r\n',
  '%00',
  '%2e%2e/',
  '../',
  '\\u0000',
  '__proto__',
  '1e999',
  '0',
]

/** Each passes a limit of some parser. The last shows a pattern that backtracks. */
const runLength = fc.oneof(
  { weight: 20, arbitrary: fc.constantFrom(2, 70, 250, 2100) },
  { weight: 1, arbitrary: fc.constant(30_000) },
)

function splice(change: (taken: string) => string, at: number, length: number): Edit {
  return (text) => {
    const start = at % (text.length + 1)
    return text.slice(0, start) + change(text.slice(start, start + length)) + text.slice(start + length)
  }
}

function run(unit: string, length: number): string {
  return unit.repeat(Math.ceil(length / Math.max(unit.length, 1)))
}

/** One change at one place. `words` are those of the format, which chance would never spell. */
export function textEdit(words: string[] = []): fc.Arbitrary<Edit> {
  const token = fc.oneof(
    ...[MARKS, WORDS, words].filter(({ length }) => length).map((list) => fc.constantFrom(...list)),
  )
  return fc.oneof(
    {
      weight: 4,
      arbitrary: fc.tuple(token, place, fc.nat(2)).map(([put, ...at]) => splice(() => put, ...at)),
    },
    fc.tuple(place, fc.nat(12)).map((at) => splice(() => '', ...at)),
    fc.tuple(place, fc.nat(12)).map((at) => splice((taken) => taken.toUpperCase(), ...at)),
    fc
      .tuple(runLength, place, fc.nat(6))
      .map(([length, ...at]) => splice((taken) => run(taken, length), ...at)),
    fc.tuple(token, runLength, place).map(([put, length, at]) => splice(() => run(put, length), at, 0)),
    place.map((at) => splice(() => '', at, Infinity)),
  )
}

/** One of the samples, with a few changes. */
export function mutatedText(samples: string[], words?: string[]): fc.Arbitrary<string> {
  return fc
    .tuple(place, fc.array(textEdit(words), { maxLength: 4 }))
    .map(([at, edits]) => edits.reduce((text, edit) => edit(text), samples[at % samples.length]))
}

/** Mostly overwritten in place, since a binary format gives up as soon as its offsets shift. */
export function mutatedBytes(samples: Uint8Array[]): fc.Arbitrary<Buffer> {
  const bytes = fc.oneof(
    fc.uint8Array({ minLength: 1, maxLength: 2 }).map((some) => String.fromCharCode(...some)),
    fc.constantFrom('\0', '\0\0\0\0', '\xff\xff', '\xff\xff\xff\xff', '\xff\xff\xff\x7f', '\x80'),
  )
  const overwrite = fc.tuple(bytes, place).map(([put, at]) => splice(() => put, at, put.length))
  const edits = fc.array(fc.oneof({ weight: 5, arbitrary: overwrite }, textEdit()), { maxLength: 3 })
  return fc.tuple(fc.constantFrom(...samples), edits).map(([sample, all]) =>
    Buffer.from(
      all.reduce((text, edit) => edit(text), Buffer.from(sample).toString('latin1')),
      'latin1',
    ),
  )
}

export const chunkLengths = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 6 })

/** Cuts text or bytes into chunks of these lengths in turn. */
export function* chunksOf<Whole extends string | Uint8Array>(
  whole: Whole,
  lengths: number[],
): Generator<Whole> {
  for (let at = 0, turn = 0; at < whole.length; turn++) {
    const end = at + lengths[turn % lengths.length]
    yield whole.slice(at, end) as Whole
    at = end
  }
}
