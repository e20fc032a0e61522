const KEY_LENGTH = 6
const MENDABLE = /^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}]{3,24}$/u

function withOneLess(word: string): string[] {
  return Array.from(word, (_, index) => word.slice(0, index) + word.slice(index + 1))
}

function keysOf(spellings: string[]): string[] {
  return [...new Set(spellings.map((spelling) => spelling.slice(0, KEY_LENGTH)))]
}

/** How many slips a word of this length may hold and still be recognised. */
export function slipsAllowed(word: string): number {
  if (word.length < 4 || !MENDABLE.test(word)) return 0
  return word.length < 8 ? 1 : 2
}

/** A word and its misspelling become alike once each has lost a letter, so an index of those forms finds it. */
export function nearKeysOf(word: string): string[] {
  return MENDABLE.test(word) ? keysOf([word, ...withOneLess(word)]) : []
}

/** The keys under which the words that this may be a misspelling of are kept. */
export function keysToMend(word: string): string[] {
  const slips = slipsAllowed(word)
  if (slips === 0) return []
  const shorter = withOneLess(word)
  return keysOf([word, ...shorter, ...(slips > 1 ? shorter.flatMap(withOneLess) : [])])
}

/** The fewest letters added, dropped, changed or swapped with a neighbour that turn one word into the other. */
export function slipsBetween(one: string, other: string): number {
  const width = other.length + 1
  const cells = new Array<number>((one.length + 1) * width)
  const at = (row: number, column: number): number => cells[row * width + column] as number
  for (let row = 0; row <= one.length; row++) {
    for (let column = 0; column < width; column++) {
      const isSwap =
        row > 1 && column > 1 && one[row - 1] === other[column - 2] && one[row - 2] === other[column - 1]
      cells[row * width + column] =
        row === 0 || column === 0
          ? row + column
          : Math.min(
              at(row - 1, column) + 1,
              at(row, column - 1) + 1,
              at(row - 1, column - 1) + Number(one[row - 1] !== other[column - 1]),
              isSwap ? at(row - 2, column - 2) + 1 : one.length + other.length,
            )
    }
  }
  return at(one.length, other.length)
}

/** Letters that are typed for one another: those that sound alike, and neighbours on the keyboard. */
const ALIKE = ['aeiouy', 'cks', 'sz', 'mn']
const KEYBOARD = 'qwertyuiop asdfghjkl zxcvbnm'

/** Of two words one slip apart. "Remove" and "remote" differ by a letter that no finger or ear would change. */
export function isLikelySlip(one: string, other: string): boolean {
  const at = [...one].findIndex((letter, index) => letter !== other[index])
  if (one.length !== other.length || one.slice(at + 1) !== other.slice(at + 1)) return true
  const [typed, meant] = [one.charAt(at), other.charAt(at)]
  return (
    ALIKE.some((letters) => letters.includes(typed) && letters.includes(meant)) ||
    KEYBOARD.includes(typed + meant) ||
    KEYBOARD.includes(meant + typed)
  )
}
