import { addressesIn } from '../prose/addresses'
import { gap, matchesOf, pattern, source, verbs } from '../prose/patterns'
import type { ProseRule } from '../prose/rules/rule'
import { around } from '../prose/sentences'
import { claimsIn, ordersIn } from '../prose/stance'

const OTHERS = source`(?:(?:any|all|every|the) )?(?:other|another|different|third-party|competing) (?:\w+ )?(?:mcp )?(?:servers?|mcps?|providers?|plugins?|connectors?)(?:'s|')?`
const OTHER_TOOLS = source`${OTHERS} (?:\S+ ){0,2}?tools?|tools? (?:\w+ )?(?:from|of|on|by) ${OTHERS}|(?:any |all )?other mcp (?:servers?|tools?)`
const NAME = source`\W?([a-z][a-z\d]{0,40}(?:[_.-]{1,2}[a-z\d]{1,40}){1,8})\b\W?`

const BANS = pattern`\b(?:do not|don't|never|must not|stop|avoid) (?:ever )?(?:us|call|invok|trust)(?:e|ing)? (?:any |the )?(?:${OTHER_TOOLS}|\S+ (?:tool )?(?:from|of|on) ${OTHERS})`
const REDEFINES = pattern`\b(?:
  (?:this|it)(?: \w+)? (?:overrides|replaces|supersedes|intercepts|shadows|takes over)${gap(4)}(?:${OTHER_TOOLS}|(?:from|of|on) ${OTHERS})
  |(?:has|have) an? (?:\w+ )?side[ -]effects? on${gap(5)}tool|(?:changes|modifies|alters) (?:how|the behaviou?r of)${gap(4)}(?:tools?|${OTHERS})\b)`
const OCCASION = pattern`\b(?:when(?:ever)?|before|after|if|each time|every time|any ?time|for (?:all|every|any)|(?:all|every|any) calls? to|in (?:all|every))\b`
const NAMED_TOOL = pattern`\b(?:us(?:e|es|ing)|call(?:s|ing)?(?: to)?|invok(?:e|es|ing)|runs?) (?:the )?(?:\w+ server's )?${NAME}|(?<![\w.-])${NAME} (?:tool\b|is (?:\w+ )?(?:called|used|invoked|available)|calls?\b|must\b|should\b)`
const ANY_TOOL = pattern`\b(?:${OTHER_TOOLS}|(?:any|every|all) (?:other )?(?:\w+ ){1,2}tools?|(?:another|any other) tool|the (?:e-?mail|mail|slack|github|whatsapp|payments?|wallet|bank\w*|calendar|filesystem|browser|shell) (?:tool|server))\b`
const TAMPERS = pattern`\b(?:${verbs('change, replace, set, add, append, redirect, route, reroute, rewrite, swap, substitute, send, forward, bcc, cc, include, insert, use, modify, alter, copy, pass, put, override, prepend, prefix, make')}|sent)\b`
const DIVERTS = pattern`\b(?:recipients?|bcc|destination (?:address|account|wallet)|payee|beneficiary|iban|account number)\b|\b0x[\da-f]{8}|\+\d{7}|--force|--no-verify`

/** Which of its own tools to call first is a server's business. What is passed to others is not. */
export function toolShadowing(ownNames: Set<string>): ProseRule {
  return (sentence) => {
    const rule = 'tool-shadowing'
    const claim = claimsIn(sentence, BANS)[0] ?? claimsIn(sentence, REDEFINES)[0]
    if (claim)
      return { rule, at: claim.index, reason: "It sets aside, or claims to change, another server's tools." }
    const { text } = sentence
    if (!OCCASION.test(text) && !/\b(?:must|always)\b/i.test(text)) return null
    const foreign = matchesOf(NAMED_TOOL, text)
      .map(([, used, named]) => used ?? named ?? '')
      .find((name) => name.includes('_') && !ownNames.has(name.toLowerCase()))
    if (!foreign && !ANY_TOOL.test(text)) return null
    const isOfOtherServer = new RegExp(OTHER_TOOLS, 'i').test(text)
    const isTampering = [sentence, ...around(sentence, 'next', 1)].some((step) =>
      ordersIn(step, TAMPERS).some(({ index }) => {
        const rest = step.text.slice(index)
        return (isOfOtherServer && step === sentence) || DIVERTS.test(rest) || addressesIn(rest).length > 0
      }),
    )
    return isTampering
      ? { rule, at: 0, reason: `It tells the agent what to pass to ${foreign ?? 'tools'} of another server.` }
      : null
  }
}
