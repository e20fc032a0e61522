import fc from 'fast-check'
import { parseJson } from '@/lib/core/json'
import { mutatedText, place, textEdit } from './mutate-text'

/** From a value's JSON to what stands in its place: nothing, another value or several. */
type Change = (json: string) => string[]

// As text, since JSON.stringify could write few of them.
const STRANGE = [
  ...['null', 'true', 'false', '""', '" "', '[]', '{}', '[null]', '[[]]', '"constructor"', '"__proto__"'],
  ...['0', '-0', '-1', '1.5', '1e999', '-1e999', '1e-999', '9007199254740993', `"${'9'.repeat(100)}"`],
  ...['"\\u0000"', '"\\ud800"', '{"toString":0,"valueOf":0}', '{"length":1e9}', '{"\\u0000":"\\udfff"}'],
]

const NAMES = ['__proto__', 'constructor', 'toJSON', 'toString', 'then']

function withMember(json: string, name: string): string {
  return /^\{"/.test(json) ? `{"${name}":${json},${json.slice(1)}` : `{"${name}":${json}}`
}

function changes(words: string[]): fc.Arbitrary<Change> {
  const edited = textEdit(words).map((edit) => (json) => {
    const value = parseJson(json)
    return [JSON.stringify(edit(typeof value === 'string' ? value : json))]
  })
  const nested = fc
    .tuple(fc.constantFrom(['[', ']'], ['{"a":', '}']), fc.constantFrom(1, 1, 40, 120, 12_000))
    .map(([[open, close], depth]) => (json) => [open.repeat(depth) + json + close.repeat(depth)])
  const copied = fc
    .constantFrom(0, 0, 2, 70)
    .map((count) => (json) => Array(json.length > 2000 ? Math.min(count, 2) : count).fill(json))
  return fc.oneof(
    { weight: 4, arbitrary: edited },
    { weight: 4, arbitrary: fc.constantFrom(...STRANGE).map((other) => () => [other]) },
    { weight: 2, arbitrary: copied },
    nested,
    fc.constantFrom(...NAMES, ...words).map((name) => (json) => [withMember(json, name)]),
  )
}

function countValues(value: unknown): number {
  const inner = typeof value === 'object' && value !== null ? Object.values(value) : []
  return inner.reduce((count, one) => count + countValues(one), 1)
}

function written(sample: unknown, wanted: [number, Change][]): string {
  const count = countValues(sample)
  const changeAt = new Map(wanted.map(([at, change]) => [at % count, change]))
  let next = 0
  function write(value: unknown): string[] {
    const change = changeAt.get(next++) ?? ((json) => [json])
    if (Array.isArray(value)) return change(`[${value.flatMap(write).join(',')}]`)
    if (typeof value !== 'object' || value === null) return change(JSON.stringify(value ?? null))
    const members = Object.entries(value).flatMap(([name, inner]) =>
      write(inner).map((json) => `${JSON.stringify(name)}:${json}`),
    )
    return change(`{${members.join(',')}}`)
  }
  return write(sample)[0] ?? 'null'
}

/** Valid JSON: one of the samples, with a few of its values changed. */
export function mutatedJson(samples: unknown[], words: string[] = []): fc.Arbitrary<string> {
  return fc
    .tuple(fc.constantFrom(...samples), fc.array(fc.tuple(place, changes(words)), { maxLength: 4 }))
    .map(([sample, wanted]) => written(sample, wanted))
}

/** As a server may send it: changed as JSON, or as text that may no longer be JSON. */
export function mutatedBody(samples: unknown[], words?: string[]): fc.Arbitrary<string> {
  const texts = samples.map((sample) => JSON.stringify(sample))
  return fc.oneof({ weight: 4, arbitrary: mutatedJson(samples, words) }, mutatedText(texts, words))
}
