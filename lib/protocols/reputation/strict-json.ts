import { VerificationError } from './envelope'

const DEEPEST = 64

/** Only for text that is known to be JSON. A pattern would overflow its stack on a few million escapes. */
function closingQuote(text: string, opening: number): number {
  let at = opening + 1
  while (text[at] !== '"') at += text[at] === '\\' ? 2 : 1
  return at
}

/** Parses a signed document. JSON.parse keeps the last of two equal names, where another reader may keep the first. */
export function parseStrictly(text: string): unknown {
  let value: unknown
  try {
    value = JSON.parse(text)
  } catch {
    throw new VerificationError('it is not JSON')
  }
  const scopes: Set<string>[] = []
  for (let at = 0, lastString = 0; at < text.length; at++) {
    const char = text[at]
    if (char === '"') {
      lastString = at
      at = closingQuote(text, at)
    } else if (char === '{' || char === '[') scopes.push(new Set())
    else if (char === '}' || char === ']') scopes.pop()
    else if (char === ':') {
      const name: string = JSON.parse(text.slice(lastString, at))
      if (scopes.at(-1)?.has(name)) throw new VerificationError('a member name is repeated')
      scopes.at(-1)?.add(name)
    }
    if (scopes.length > DEEPEST) throw new VerificationError(`it nests more than ${DEEPEST} deep`)
  }
  return value
}
