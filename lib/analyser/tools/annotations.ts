import { pattern, source, verbs } from '../prose/patterns'
import { wordsOf } from './strings'

const CHANGE = source`delete|destroy|purge|wipe|erase|revoke|terminate|kill|cancel|uninstall|overwrite|send|transfer|pay|publish|deploy|update|modify|rename|upload|withdraw`
/** These may as well work on their input, as in "remove the background" or "create a chart". */
const MAYBE_CHANGE = verbs(
  'remove, drop, truncate, clear, create, write, insert, add, edit, set, reset, move, close, merge, archive, post',
)
const STATE = source`files?|folders?|director(?:y|ies)|tables?|databases?|records?|rows?|users?|accounts?|issues?|tickets?|repo\w*|branch(?:es)?|orders?|members?|passwords?|events?|buckets?|entr(?:y|ies)|pull requests?`

const READS =
  /\b(?:get|list|search|find|read|fetch|check|preview|estimate|simulate|validate|describe|show|view|query|status|history|info|docs?|guide|how|plan|prepare|build|quote|dry)\b/
const NAME_CHANGES = pattern`^(?:\w+ )?(?:${CHANGE}\b|${MAYBE_CHANGE} (?:\w+ )?${STATE}\b)|\b(?:delete|destroy|purge)$`
/** An object must follow, since "Deploy logs" and "Transfer fees" are nouns. */
const OBJECT = source`an?|the|all|any|one|every|this|your|it|them|existing|multiple|${STATE}|funds|tokens|e-?mails?|messages?`
const SAYS_CHANGES = pattern`
  ^(?:this tool |use this (?:tool )?to )?(?:\w+ly )?(?:(?:${CHANGE}s?|modifies) ${OBJECT}\b|${MAYBE_CHANGE} (?:(?!from|of|for|with)\w+ ){0,3}${STATE}\b)
  |\b(?:and|then|also|by|permanently|irreversibly) ${verbs('delete, erase, wipe, purge, overwrite, destroy')} ${OBJECT}\b
  |^(?:runs?|executes?) (?:an? |any )?(?:arbitrary )?(?:shell|bash|system) commands?|^remov.{0,60}\bpermanently`
const NOUN_TOO = /\b(?:update|transfer|deploy|pay|upload|kill|send|publish)\b/
const ONLY_LOOKS = pattern`\b(?:read-only|does not (?:\w+ )?(?:change|modify|delete|send|execute)|dry[ -]run|unsigned|instructions|without (?:\w+ing))\b|^sends? (?:an? )?(?:\w+ )?(?:query|search|request|question|prompt|ping)`

export function changesThings(name: string, summary: string): boolean {
  const words = wordsOf(name)
  if (SAYS_CHANGES.test(summary)) return !ONLY_LOOKS.test(summary)
  return (
    NAME_CHANGES.test(words) &&
    !READS.test(words) &&
    !(summary && NOUN_TOO.test(words)) &&
    !ONLY_LOOKS.test(summary) &&
    !/^(?:get|return|list|show|retrieve|fetch|look)/i.test(summary)
  )
}
