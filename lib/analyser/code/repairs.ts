import type { GrammarName } from './parsers'

type Repair = [valid: RegExp, standIn: (found: string) => string]

const letters = (found: string): string => found.replace(/./g, 'x')

/** Valid code that a grammar rejects, and text of the same length and effect that it accepts. */
const REPAIRS: Partial<Record<GrammarName, Repair[]>> = {
  bash: [
    [/<>/g, () => '< '],
    // A here-string after another redirection. The reader knows it by its text.
    [/(?<=>[^\n|;]{1,100} )<<</g, () => '  <'],
    [/(?<=\$\{\w{1,60}:?\?)(?:[^}$`\n]|\$\w){1,300}(?=\})/g, letters],
  ],
  powershell: [
    [/(?<=\s--?[\w-]{1,60})=/g, () => ' '],
    [/(?<=\s)--(?=\s)/g, letters],
    [/(?<=[\w)] +\$\w{1,60})=(?=\$)/g, () => ' '],
    [/(?<=\bparam ?\([^\n]{0,200}\)) (?=[a-z$])/gi, () => ';'],
    [/(?<=\|\s{1,20}[a-z]+-[a-z]+ [\w, -]{1,200}),/gi, () => ' '],
    [/(?<=\b\d{1,9})[KMGT]B\b/g, (found) => found.toLowerCase()],
  ],
}

export function repaired(grammar: GrammarName, text: string): string {
  return (REPAIRS[grammar] ?? []).reduce((mended, [valid, standIn]) => mended.replace(valid, standIn), text)
}
