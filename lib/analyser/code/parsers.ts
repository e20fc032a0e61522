import type { Parser, TreeCursor } from 'web-tree-sitter'
import type { Span } from '../reading'
import { type GrammarName, tryParser } from './runtime'

/** A node of a syntax tree, copied out of the parser's memory. */
export interface Syntax extends Span {
  type: string
  /** Its role in its parent. */
  field: string | null
  isNamed: boolean
  children: Syntax[]
}

export interface Parsed {
  root: Syntax
  comments: Span[]
  /** What the grammar could not make sense of. */
  errors: Span[]
}

/** The parser reports progress about every hundred operations. */
const REPORTS_PER_CHARACTER = 0.5
const LEAST_REPORTS = 500
/** A lexer can go over a long line again for each token, and reports nothing, so what it reads is counted too. */
const CHUNK = 256
const READS_PER_CHARACTER = 0.125
const LEAST_READS = 2000

function copy(cursor: TreeCursor): Parsed {
  const comments: Span[] = []
  const errors: Span[] = []
  const here = (): Syntax => ({
    type: cursor.nodeType,
    field: cursor.currentFieldName,
    isNamed: cursor.nodeIsNamed,
    start: cursor.startIndex,
    end: cursor.endIndex,
    children: [],
  })
  const root = here()
  if (root.type === 'ERROR') errors.push(root)
  const parents = [root]
  if (!cursor.gotoFirstChild()) return { root, comments, errors }
  for (;;) {
    const node = here()
    if (node.type === 'ERROR' || (node.start === node.end && cursor.nodeIsMissing)) errors.push(node)
    if (node.type === 'comment') comments.push(node)
    else parents.at(-1)?.children.push(node)
    if (cursor.gotoFirstChild()) {
      parents.push(node)
      continue
    }
    while (!cursor.gotoNextSibling()) {
      parents.pop()
      if (parents.length === 0) return { root, comments, errors }
      cursor.gotoParent()
    }
  }
}

function parseWith(parser: Parser, text: string): Parsed | null {
  let reports = LEAST_REPORTS + text.length * REPORTS_PER_CHARACTER
  let reads = LEAST_READS + text.length * READS_PER_CHARACTER
  const read = (at: number): string => (--reads < 0 ? '' : text.slice(at, at + CHUNK))
  const tree = parser.parse(read, null, { progressCallback: () => --reports < 0 })
  if (!tree || reads < 0) {
    tree?.delete()
    parser.reset()
    return null
  }
  const cursor = tree.walk()
  try {
    return copy(cursor)
  } finally {
    cursor.delete()
    tree.delete()
  }
}

/** Null if the text takes more work than its length explains. Work is counted, not timed, so results repeat. */
export function parse(grammar: GrammarName, text: string): Parsed | null {
  return tryParser(grammar, (parser) => parseWith(parser, text))
}

export function childAt(node: Syntax | undefined, field: string): Syntax | undefined {
  return node?.children.find((child) => child.field === field)
}

export function namedIn(node: Syntax | undefined): Syntax[] {
  return node?.children.filter((child) => child.isNamed) ?? []
}
