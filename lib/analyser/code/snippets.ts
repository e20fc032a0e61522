import type { Language } from './languages'
import { HOLE } from './values'

const PROMPTS: Partial<Record<Language, RegExp>> = {
  shell: /^[ \t]*(?:[\w.-]{1,40}@[\w.-]{1,40}:\S{0,80}?)?[$%❯] /gm,
  python: /^(?:>>>|\.\.\.) /gm,
  powershell: /^PS[^>\n]{0,80}> /gm,
}
const PLACEHOLDER = /(?<!<)<[a-z](?:[\w.|:/-]{0,60}(?: [\w.|/-]{1,30}){0,6})>|\$\{\{[^}\n]{1,100}\}\}/gi

/** Blanks a manual's prompts and makes holes of its placeholders. Every offset stays as it was. */
export function withoutConventions(text: string, language: Language): string {
  const prompt = PROMPTS[language]
  const bare = prompt ? text.replace(prompt, (found) => ' '.repeat(found.length)) : text
  if (language !== 'shell' && language !== 'powershell') return bare
  return bare.replace(PLACEHOLDER, (found) => HOLE.repeat(found.length))
}
