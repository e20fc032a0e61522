import type { Span } from '../reading'
import type { Language } from './languages'
import { type Parsed, parse, type Syntax } from './parsers'
import type { GrammarName } from './runtime'

type Repair = [valid: RegExp, standIn: (found: string) => string]

/** TypeScript's `<T>value` and JSX cannot share a grammar. */
const GRAMMARS: Record<Language, GrammarName[]> = {
  shell: ['bash'],
  javascript: ['tsx'],
  typescript: ['typescript', 'tsx'],
  python: ['python'],
  powershell: ['powershell'],
}
const MOST_PASSES = 4

const letters = (found: string): string => found.replace(/./g, 'x')
/** A template's slot, such as `{{NAME}}`, is read as a name. */
const SLOT: Repair = [/\{\{ ?[\w.]{1,60} ?\}\}/g, letters]
const TYPESCRIPT_REPAIRS: Repair[] = [
  [/\babstract(?=\??:)/g, letters],
  // The directives of Adobe's ExtendScript.
  [/^#(?:target(?:engine)?|include(?:path)?|script|strict) /gm, (found) => `//${found.slice(2)}`],
  SLOT,
]

/** Valid code that a grammar rejects, and text of the same length and effect that it accepts. */
const REPAIRS: Record<GrammarName, Repair[]> = {
  bash: [
    [/<>/g, () => '< '],
    // A workflow's expression, and a number's base.
    [/\$\{\{[^}$`\n]{1,100}\}\}/g, letters],
    [/(?<=\(\( ?)\d\d?#(?=\$)/g, (found) => ' '.repeat(found.length)],
    // A here-string after another redirection. The reader knows it by its text.
    [/<<<(?<=>[^\n|;]{1,100} <<<)/g, () => '  <'],
    [/(?<=\$\{\w{1,60}:?\?)(?:[^}$`\n]|\$\w){1,300}(?=\})/g, letters],
    [/ (?=\})(?<=; (?:fi|done|esac) )/g, () => ';'],
    [/ (?=do\b)(?<=\bfor \w{1,60} )/g, () => ';'],
  ],
  powershell: [
    [/(?<=\s--[\w-]{1,60})=[\w.,=!:/-]+/g, letters],
    [/=(?<=\s--?[\w-]{1,60}(?: [\w.-]{1,60})?=)/g, () => ' '],
    [/,(?=\w)(?<=\s--?[\w-]{1,60} [\w.,-]{1,200})/g, letters],
    [/(?<=\s)(?:--(?=\s)|-$|@(?=[\w-]{1,60}\/))/gm, letters],
    [/=(?=\$)(?<=[\w)] \$\w{1,60}=)/g, () => ' '],
    [/ (?=[a-z$])(?<=\bparam ?\([^\n]{0,200}\) )/gi, () => ';'],
    [/,(?<=\|\s{1,20}[a-z]{1,20}-[a-z]{1,20} [\w, -]{1,200})/gi, () => ' '],
    [/\?\?(?= )/g, () => ' +'],
    [/(?<=\b\d{1,9})[KMGT]B\b/g, (found) => found.toLowerCase()],
  ],
  typescript: TYPESCRIPT_REPAIRS,
  tsx: [...TYPESCRIPT_REPAIRS, [/&(?= )(?<=(?:\w>|"> ?|^ {0,60})[\w .,'-]{1,100} &)/gm, () => '+']],
  python: [SLOT],
}

/** After a pipeline of three, the shell grammar can take the next line for more arguments. */
function missedLineEnds(root: Syntax, text: string): Span[] {
  const gaps: Span[] = []
  const nodes = [root]
  for (const { type, children } of nodes)
    for (const [at, child] of children.entries()) {
      nodes.push(child)
      if (at === 0 || !/^(?:command|file_redirect|redirected_statement)$/.test(type)) continue
      const gap = { start: children[at - 1]?.end ?? child.start, end: child.start }
      // A keyword that was taken for an argument may not be followed by a semicolon.
      const isAfterKeyword = /\n[ \t]*(?:else|then|do)$/.test(
        text.slice(Math.max(gap.start - 80, 0), gap.start),
      )
      if (!isAfterKeyword && /(?<!\\)\n/.test(text.slice(gap.start, gap.end))) gaps.push(gap)
    }
  return gaps.sort((one, other) => one.start - other.start)
}

function parseShell(source: string): Parsed | null {
  let text = source
  const first = parse('bash', text)
  let parsed = first
  for (let pass = 0; first && parsed; pass++) {
    const gaps = missedLineEnds(parsed.root, text)
    if (gaps.length === 0 || pass === MOST_PASSES)
      return { root: parsed.root, comments: first.comments, errors: [...parsed.errors, ...gaps] }
    const pieces = gaps.map(
      ({ start, end }, at) => text.slice(gaps[at - 1]?.end ?? 0, start) + ';'.padEnd(end - start),
    )
    text = pieces.join('') + text.slice(gaps.at(-1)?.end)
    parsed = parse('bash', text)
  }
  return null
}

/** The reading with the fewest errors. Its offsets are those of the text. */
export function parseAs(language: Language, text: string): Parsed | null {
  let best: Parsed | null = null
  for (const grammar of GRAMMARS[language])
    for (const repairs of [[], REPAIRS[grammar]]) {
      const mended = repairs.reduce((source, [valid, standIn]) => source.replace(valid, standIn), text)
      if (best && repairs === REPAIRS[grammar] && mended === text) continue
      const parsed = grammar === 'bash' ? parseShell(`${mended}\n`) : parse(grammar, `${mended}\n`)
      if (!parsed || parsed.errors.length === 0) return parsed
      if (!best || parsed.errors.length <= best.errors.length) best = parsed
    }
  return best
}
