import { VerificationError } from './envelope'

const DEEPEST = 64
// Only for text that is known to be JSON: a name with its colon, any other string, or a bracket.
const TOKENS = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[[\]{}]/g

/** Parses a signed document. JSON.parse keeps the last of two equal names, where another reader may keep the first. */
export function parseStrictly(text: string): unknown {
  let value: unknown
  try {
    value = JSON.parse(text)
  } catch {
    throw new VerificationError('it is not JSON')
  }
  const scopes: Set<string>[] = []
  for (const [token, quoted, colon] of text.matchAll(TOKENS)) {
    if (token === '{' || token === '[') scopes.push(new Set())
    else if (token === '}' || token === ']') scopes.pop()
    else if (quoted && colon) {
      const name: string = JSON.parse(quoted)
      if (scopes.at(-1)?.has(name)) throw new VerificationError('a member name is repeated')
      scopes.at(-1)?.add(name)
    }
    if (scopes.length > DEEPEST) throw new VerificationError(`it nests more than ${DEEPEST} deep`)
  }
  return value
}
