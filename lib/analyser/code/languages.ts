export type Language = 'shell' | 'javascript' | 'typescript' | 'python' | 'powershell'

/** By extension, fence label or interpreter. */
const NAMES: [Language, RegExp][] = [
  [
    'shell',
    /^(?:(?:ba|z|k|da|a)?sh|shell(?:script|-session|-script)?|sh-session|console|terminal|command|bats)$/,
  ],
  ['javascript', /^(?:[cm]?js|jsx|javascript|node(?:js)?)$/],
  ['typescript', /^(?:[cm]?ts|tsx|typescript|ts-node|deno|bun)$/],
  ['python', /^(?:py[w3]?|i?python[\d.]*|pycon|pypy3?)$/],
  ['powershell', /^(?:psm?1|ps|pwsh|powershell|posh)$/],
]
const OTHER_PROGRAMS =
  /^(?:rb|pl|php|lua|bat|cmd|vbs|vbe|wsf|hta|applescript|scpt|fish|csh|tcsh|nu|tcl|awk|r|go|rs|java|kts?|swift|cs|c|cc|cpp|groovy|exs|dart|jl)$/
const SHELL_LINE =
  /^[ \t]*(?:\$ |#!.*sh\b|(?:sudo|curl|wget|bash|sh|eval|echo|printf|cat|rm|nc|ncat|socat|npx|npm|pip3?|uvx|python3?|node|git|export|env|printenv|tar|scp|crontab|chmod|base64|claude|codex|dd) +[^\s=])/m

export function languageNamed(name: string): Language | null {
  return NAMES.find(([, names]) => names.test(name.toLowerCase()))?.[0] ?? null
}

/** 'unsupported' is a program in a language that there is no reader for. */
export function languageOfFile(path: string, text: string): Language | 'unsupported' | null {
  const extension = /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? ''
  const shebang = /^#! ?(\/.{0,200})/.exec(text)?.[1]
  const isMarkdown = /^(?:md|mdx|markdown)$/.test(extension)
  if (shebang && !isMarkdown) {
    const words = shebang.split(/[\s/]+/).map((word) => (word === 'uv' ? 'python' : word))
    const named = words.map(languageNamed).find((language) => language !== null)
    // Node runs TypeScript too.
    if (named === 'javascript' && languageNamed(extension) === 'typescript') return 'typescript'
    return named ?? languageNamed(extension) ?? 'unsupported'
  }
  if (OTHER_PROGRAMS.test(extension)) return 'unsupported'
  return extension === 'ps' ? null : languageNamed(extension)
}

/** An agent runs commands from a fence with no label, too. */
export function languageOfFence(info: string | null | undefined, text: string): Language | null {
  const label = /[\w-]+/.exec(info ?? '')?.[0] ?? ''
  if (!/^(?:|text|txt|plain|plaintext|cmd|bat|fish|azurecli(?:-interactive)?)$/i.test(label))
    return languageNamed(label)
  if (/\b(?:iex|iwr|irm|Invoke-(?:Expression|WebRequest|RestMethod))\b/i.test(text)) return 'powershell'
  if (/^(?:import [\w., ]+$|from [\w.]+ import )/m.test(text)) return 'python'
  if (/^(?:import .{1,200} from ['"]|(?:const|let) .{1,200} = )/m.test(text)) return 'javascript'
  return label.startsWith('azurecli') || SHELL_LINE.test(text) ? 'shell' : null
}
