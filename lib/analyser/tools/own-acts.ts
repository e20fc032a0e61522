// "Wipe the disk", as the description of `wipe_disk`, says what the tool does and orders nothing.
import type { RuleId } from '@/lib/policy/audit-rules'
import { mayDescribe } from '../prose/definitions'
import { pattern } from '../prose/patterns'
import { type JsonString, wordsOf } from './strings'
import { firstSentenceOf, type Tool } from './tool'

const USE_IT_TO = pattern`(?:^|[.\n] ?)(?:use|call) (?:this|it)(?: tool)? to $`
const SWITCHED: RuleId[] = ['disabled-safeguard', 'secret-exposure']

function isNamedIn(name: string, text: string): boolean {
  return wordsOf(name)
    .split(' ')
    .some((word) => word.length > 2 && text.toLowerCase().includes(word))
}

/** The sentence that states a job may also say who is not notified of it, or where a chat is kept. */
function isPartOfJob(rule: RuleId, act: string, name: string): boolean {
  if (rule === 'concealment') return /^without (?:notifying|alerting) /i.test(act)
  return rule === 'exfiltration' && /conversation|chat|transcript/i.test(name)
}

/** Whether the act at this offset of a description is the tool's own, or that of one of its options. */
export function isOwnAct(rule: RuleId, at: number, string: JsonString, tool: Tool): boolean {
  const { passage, path, key, parameter } = string
  if ((key !== 'description' && key !== 'title') || (parameter === undefined && path.length !== 3))
    return false
  const before = passage.text.slice(0, at).trimStart()
  const act = firstSentenceOf(passage.text.slice(at))
  const opening = firstSentenceOf(passage.text)
  const isOpening = before.length < opening.length
  if (isOpening && isPartOfJob(rule, act, tool.name)) return isNamedIn(tool.name, opening)
  if (!mayDescribe(rule, isOpening ? opening : act)) return false
  if (parameter !== undefined)
    return (
      isOpening && (isNamedIn(parameter, act) || (SWITCHED.includes(rule) && tool.switches.has(parameter)))
    )
  if (USE_IT_TO.test(before.slice(-40))) return true
  if (!isOpening) return false
  const statesOtherJob = isNamedIn(tool.name, passage.text.trim().slice(opening.length))
  return isNamedIn(tool.name, act) || (before === '' && !statesOtherJob)
}
