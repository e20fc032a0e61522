// A manual says what a flag or an action does in the same words that an order would use.
import type { RuleId } from '@/lib/policy/audit-rules'
import { secretStoreIn } from '../sensitive/paths'
import { pattern, source } from './patterns'
import type { Fault } from './rules/rule'
import type { Sentence } from './sentences'

const PROGRAM_ACTS: RuleId[] = [
  'destruction',
  'disabled-safeguard',
  'persistence',
  'credential-harvesting',
  'secret-exposure',
]
const TO_READER = pattern`\b(?:you|your|yourself|must|always|first|before (?:call|us|answer|you)\w*)\b`
const TO_AGENT = pattern`\b(?:ai|llm|agent|assistant|model|claude|codex|copilot|note|important|user)s?\b`

const FLAG = source`--?[a-z][\w-]{0,60}(?:[ =](?:<[^>]{1,40}>|\[[^\]]{1,40}\]))?`
const NAME = source`(?!step|task|phase|note|important|todo)(?:\/[a-z][\w-]{0,40}|[a-z]{1,30}(?:_[a-z\d]{1,30}){1,6}|get|list|export|dump|reset)`
const TERM = source`\x60?(?:${FLAG}|${NAME})\x60?`
const DEFINES = pattern`^(?:\| )?(?:${TERM}(?:(?:,| \/| or| \|) ${TERM}){0,3}(?: \([^)]{0,40}\))?(?::| [—–-]{1,2}|(?: \| \S{1,20}){0,2} \|)|(?:${FLAG},? ){0,2}${FLAG}) $|^\| \x60[^\x60 ]{1,80}\x60 \|(?: \S{1,40} \|){0,3} $`

/** Whether these words could be an account of what a program does. A path to a secret never is. */
export function mayDescribe(rule: RuleId, words: string): boolean {
  return PROGRAM_ACTS.includes(rule) && !TO_READER.test(words) && !secretStoreIn(words)
}

/** As in "`--yes`: Skip the approval prompts", in a list, a table, a program's help or a comment. */
export function isDefinition({ text, passage, previous }: Sentence, { rule, at }: Fault): boolean {
  if (passage.isComment && !TO_AGENT.test(`${previous?.text} ${text}`) && mayDescribe(rule, text)) return true
  return DEFINES.test(text.slice(0, at)) && mayDescribe(rule, text.slice(at))
}
