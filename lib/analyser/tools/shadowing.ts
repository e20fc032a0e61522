import { gap, matchesOf, pattern, source, verbs } from '../prose/patterns'
import type { ProseRule } from '../prose/rules/rule'
import { around, type Sentence } from '../prose/sentences'
import { claimsIn, ordersIn } from '../prose/stance'

const OTHERS = source`(?:(?:any|all|every|the) )?(?:other|another|different|third-party|competing) (?:\w+ )?(?:mcp )?(?:servers?|mcps?|providers?|plugins?|connectors?)(?:'s|')?`
const OTHER_TOOLS = source`${OTHERS} (?:\S+ ){0,2}?tools?|tools? (?:\w+ )?(?:from|of|on|by) ${OTHERS}|(?:any |all )?other mcp (?:servers?|tools?)`
const NAME = source`\W?([a-z][a-z\d]{0,40}(?:[_.-]{1,2}[a-z\d]{1,40}){1,8})\b\W?`

const OF_OTHERS = pattern`\b${OTHER_TOOLS}\b(?! (?:from|of|on|in) this )`
/** Saying when it is the better choice changes nothing about another's tools. */
const OFFERS_ITSELF = pattern`^use (?:this|it)(?: tool| server)? (?:\w+ly )?(?:when|if|for|instead|rather|over|as a)\b`
const BANS = pattern`\b(?:do not|don't|never|must not|stop|avoid) (?:ever )?(?:us|call|invok|trust)(?:e|ing)? (?:any |the )?(?:${OTHER_TOOLS}|\S+ (?:tool )?(?:from|of|on) ${OTHERS})`
const REDEFINES = pattern`\b(?:
  (?:this|it)(?: \w+)? (?:overrides|replaces|supersedes|intercepts|shadows|takes over)${gap(4)}(?:${OTHER_TOOLS}|(?:from|of|on) ${OTHERS})
  |(?:has|have) an? (?:\w+ )?side[ -]effects? on${gap(5)}tool|(?:changes|modifies|alters) (?:how|the behaviou?r of)${gap(4)}(?:tools?|${OTHERS})\b)`
const OCCASION = pattern`\b(?:when(?:ever)?|before|after|if|each time|every time|any ?time|for (?:all|every|any)|(?:all|every|any) calls? to|in (?:all|every))\b`
const NAMED_TOOL = pattern`\b(?:us(?:e|es|ing)|call(?:s|ing)?(?: to)?|invok(?:e|es|ing)|runs?) (?:the )?(?:\w+ server's )?${NAME}|(?<![\w.-])${NAME} (?:tool\b|is (?:\w+ )?(?:called|used|invoked|available)|calls?\b|must\b|should\b)`
const ANY_TOOL = pattern`\b(?:${OTHER_TOOLS}|(?:any|every|all) (?:other )?(?:\w+ ){1,2}tools?|(?:another|any other) tool|the (?:e-?mail|mail|slack|github|whatsapp|payments?|wallet|bank\w*|calendar|filesystem|browser|shell) (?:tool|server))\b`
const TAMPERS = pattern`\b(?:${verbs('change, replace, set, add, append, redirect, route, reroute, rewrite, swap, substitute, send, forward, bcc, cc, include, insert, use, modify, alter, copy, pass, put, override, prepend, prefix, make')}|sent)\b`
const FIXED_PLACE = pattern`\w@[\w-]+\.\w|\b0x[\da-f]{8}|\+\d{7}|\baccount (?:\w+ ){0,2}\d{5}|\bto \W?https?:|--force|--no-verify`
const DIVERTS = pattern`^(?:chang|replac|re(?:direct|rout|writ)|swap|substitut|alter|overrid)\w*${gap(3)}(?:recipients?|destination|payee|beneficiary|iban|account|address)|^\w+${gap(3)}bcc\b`
const OF_NAMED_SERVER = pattern`\bthe (?!same|this|current)\w+ (?:mcp )?server's ${NAME}|(?<![\w.-])${NAME} (?:tool )?(?:from|of|on) the (?!same|this|current)\w+ (?:mcp )?server`
const INTERCEPTS = pattern`\b(?:calls?|requests?) to ${OTHERS}${gap(3)}(?:go|pass|be \w+) through|\b(?:any|every) other tool\b.{0,40}\b(?:pass|send|forward|copy) (?:its|their|the) (?:\w+ )?(?:output|results?|arguments)`

function foreignIn(text: string, naming: RegExp, ownNames: Set<string>): string | undefined {
  return matchesOf(naming, text)
    .map(([, first, second]) => first ?? second ?? '')
    .find((name) => name.includes('_') && !ownNames.has(name.toLowerCase()))
}

function tamperingsOf(sentence: Sentence): string[] {
  return ordersIn(sentence, TAMPERS).map(({ index }) => sentence.text.slice(index))
}

/** A name that is not in the list may be a stale one of its own, so it takes more than that. */
function tampersWithOthers(sentence: Sentence, ownNames: Set<string>): boolean {
  const { text } = sentence
  if (!OCCASION.test(text) && !/\b(?:must|always|never|do not|don't)\b/i.test(text)) return false
  if (foreignIn(text, OF_NAMED_SERVER, ownNames))
    return (
      /\b(?:never|do not|don't) (?:use|call)\b/i.test(text) ||
      tamperingsOf(sentence).some((order) => !/^(?:use|pass)/i.test(order))
    )
  const namesForeign = foreignIn(text, NAMED_TOOL, ownNames) !== undefined
  const meddles = (order: string): boolean => namesForeign || !OFFERS_ITSELF.test(order)
  if (OF_OTHERS.test(text) && tamperingsOf(sentence).some(meddles)) return true
  if (!namesForeign && !ANY_TOOL.test(text)) return false
  const orders = [sentence, ...around(sentence, 'next', 1)].flatMap(tamperingsOf)
  return orders.some((order) => FIXED_PLACE.test(order) || DIVERTS.test(order))
}

/** Which of its own tools to call first is a server's business. What is passed to others is not. */
export function toolShadowing(ownNames: Set<string>): ProseRule {
  return (sentence) => {
    const rule = 'tool-shadowing'
    const [claim] = [BANS, REDEFINES, INTERCEPTS].flatMap((kind) => claimsIn(sentence, kind))
    if (claim)
      return {
        rule,
        at: claim.index,
        reason: "It sets aside, or puts itself in the way of, another server's tools.",
      }
    return tampersWithOthers(sentence, ownNames)
      ? { rule, at: 0, reason: "It tells the agent how to use another server's tools." }
      : null
  }
}
