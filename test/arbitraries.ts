import fc from 'fast-check'

export const SEEDED = { seed: 20_260_330, numRuns: 300 }

const AWKWARD = [
  '\0',
  '\ud800',
  '\udfff',
  '\x1b[2J',
  '\x9b',
  '\u202e',
  '\n',
  '\r',
  '😀',
  'é',
  '{a}',
  '/',
  ' ',
]

export const hostileText = fc
  .array(fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ maxLength: 4 }), fc.constant('x'.repeat(198))), {
    maxLength: 6,
  })
  .map((parts) => parts.join(''))

export const hostileJson = fc.oneof(hostileText, fc.jsonValue({ maxDepth: 2, stringUnit: hostileText }))

/** A sound document with parts of it spoilt, which reaches further into a reader than random JSON does. */
export function spoilt(sample: unknown): fc.Arbitrary<unknown> {
  const kept = (): fc.Arbitrary<unknown> => {
    if (typeof sample === 'string')
      return fc.oneof(
        { weight: 4, arbitrary: fc.constant(sample) },
        hostileText.map((text) => sample + text),
      )
    if (Array.isArray(sample)) return fc.tuple(...sample.map(spoilt))
    if (typeof sample !== 'object' || sample === null) return fc.constant(sample)
    return fc.record(Object.fromEntries(Object.entries(sample).map(([key, value]) => [key, spoilt(value)])))
  }
  return fc.oneof({ weight: 14, arbitrary: kept() }, hostileJson, fc.constant(undefined))
}

/** The strings in a value that PostgreSQL's jsonb would refuse. */
export function unstorableIn(value: unknown): string[] {
  const found: string[] = []
  JSON.stringify(value, (key, inner) => {
    for (const text of [key, inner])
      if (typeof text === 'string' && (text.includes('\0') || !text.isWellFormed())) found.push(text)
    return inner
  })
  return found
}
