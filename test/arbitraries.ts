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
