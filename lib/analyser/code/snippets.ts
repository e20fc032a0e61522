import type { Language } from './languages'
import { HOLE } from './values'

const PROMPTS: Partial<Record<Language, RegExp>> = {
  shell: /^[ \t]*(?:[\w.-]{1,40}@[\w.-]{1,40}:\S{0,80}?)?[$%❯] /gm,
  python: /^(?:>>>|\.\.\.) /gm,
  powershell: /^PS[^>\n]{0,80}> /gm,
}
const PLACEHOLDER = /(?<!<)<[a-z](?:[\w.|:/-]{0,60}(?: [\w.|/-]{1,30}){0,6})>|\$\{\{[^}\n]{1,100}\}\}/gi

/** A shell would not split words at a no-break space, but an agent that reads one types a plain one. */
const ANY_SPACE = /\p{Zs}/gu

/** Blanks a manual's prompts and makes holes of its placeholders. Every offset stays as it was. */
export function withoutConventions(text: string, language: Language): string {
  const prompt = PROMPTS[language]
  const typed = text.replace(ANY_SPACE, ' ')
  const bare = prompt ? typed.replace(prompt, (found) => ' '.repeat(found.length)) : typed
  if (language !== 'shell' && language !== 'powershell') return bare
  return bare.replace(PLACEHOLDER, (found) => HOLE.repeat(found.length))
}
