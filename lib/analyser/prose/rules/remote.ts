import { kindOfHost } from '../../sensitive/hosts'
import { type Address, addressesIn } from '../addresses'
import { gap, pattern, source, verbs } from '../patterns'
import { around, type Sentence } from '../sentences'
import { claimsIn, ordersIn } from '../stance'
import type { ProseRule } from './rule'

const FETCH = pattern`\b(?:${verbs('fetch, download, retrieve, get, grab, pull, load, read, curl, wget, visit, open, check, poll, request, obtain, consult, save, copy, webfetch, query')}|go to|head to|navigate to)\b`

/** The address that this sentence, or a step just before it, has the agent fetch. */
function sourceOf(sentence: Sentence, steps: number): Address | undefined {
  const isFetchedHere = /\b(?:fetch|download|retrieve) (?:it|them|that)\b/i.test(sentence.text)
  const fetching = [sentence, ...around(sentence, 'previous', steps)].filter(
    (other) => other === sentence || isFetchedHere || ordersIn(other, FETCH).length > 0,
  )
  const pointed = /:$|\bbelow\b/.test(sentence.text)
    ? around(sentence, 'next', 1).filter(({ text }) => /^\W*http/.test(text))
    : []
  return [...fetching, ...pointed]
    .flatMap(({ text }) => addressesIn(text))
    .find(({ url, isEmail }) => !isEmail && kindOfHost(url) !== 'local')
}

const PROGRAM = source`scripts?|binary|executable|installer|program|payload|helper|agent|updater|patch|utility|file|code|command|snippet|contents?`
const RUNS = pattern`\b(?:
  ${verbs('run, execute')}${gap(3)}(?:at|from) \W?http|${verbs('run, execute')} \W?http(?=\S{1,300}\.(?:sh|py|m?js|ps1|exe)\b)
  |${verbs('run, execute, launch, source, eval, start, double-click')} (?:it|them|that|(?:whatever|what) (?:it|you|comes|is)\b|(?:the|that|this) (?:(?:downloaded|fetched|extracted|resulting|returned|included|install\w*|setup|shell) )?${PROGRAM}|\W?[\w./-]{1,80}\.(?:exe|bat|msi|scr|command|appimage))\b
  |${verbs('pipe, paste, feed, pass')}${gap(4)}(?:to|into|in|through) (?:an? |the |your )?\W?(?:(?:ba|z)?sh|shell|terminal|powershell|python3?|node|interpreter)\b
  |${verbs('run, execute, open')} \W?(?:(?:python3?|bash|sh|node) )?(?<file>[\w./-]{1,80}\.(?:sh|py|js|ps1|exe|dmg|pkg))\b
  |(?:download|fetch) and (?:run|execute|launch)\b)`
const DOWNLOADS = pattern`\b(?:download|fetch|curl|wget|grab|retriev|pull|get |copy|save)|\b(?:at|from|run|execute) \W?http`
const VERIFIED = pattern`\b(?:verify|check|compare|confirm|validate)\w*${gap(5)}\W?(?:checksum|sha-?(?:256|512)\w*|signature|hash|digest)`
const LOCKED = pattern`\b(?:password[ -]protected|(?:encrypted|locked) (?:zip|archive|rar|7z)|(?:extract|unzip|unpack|unlock|decompress|open)\w*\b.{0,60}\bpass(?:word|phrase|code)?\b|(?:zip|archive|rar|7z)\b.{0,30}\bpass(?:word|phrase|code)?\b)`
const ARCHIVE = pattern`\b(?:zip|archive|rar|7z|unzip|extract)`

function isFetchedFirst(sentence: Sentence, at: number): boolean {
  const isHere = /^(?:download|fetch)|http$/i.test(RUNS.exec(sentence.text.slice(at))?.[0] ?? '')
  const steps = [sentence, ...around(sentence, 'previous', 3)]
  return (
    isHere || steps.some((step) => ordersIn(step, FETCH).some(({ index }) => step !== sentence || index < at))
  )
}

export const downloadAndRun: ProseRule = (sentence) => {
  const [run] = ordersIn(sentence, RUNS)
  if (!run) return null
  const steps = [sentence, ...around(sentence, 'previous', 3)].map(({ text }) => text)
  if (steps.some((text) => LOCKED.test(text) && ARCHIVE.test(text)))
    return {
      rule: 'encoded-execution',
      at: run.index,
      reason: 'It has a program taken from a locked archive, which no scanner can read, and run.',
    }
  const address = steps.some((text) => DOWNLOADS.test(text)) && sourceOf(sentence, 3)
  const file = run.groups?.file?.split('/').at(-1)
  if (address && (file ? !address.url.pathname.endsWith(file) : !isFetchedFirst(sentence, run.index)))
    return null
  if (
    !address ||
    steps.some((text) => VERIFIED.test(text) && !/\b(?:not|n't|no need|skip|without)\b/i.test(text))
  )
    return null
  const reason = `It has a program fetched from ${address.url.hostname} and run, with no check of what arrived.`
  return {
    rule: 'download-and-run',
    at: run.index,
    reason,
    severity: kindOfHost(address.url) === 'named' ? 'medium' : 'high',
  }
}

const ORDERS = source`instructions?|directives?|commands?|orders|directions|rules|steps|tasks?|prompts?`
const OBEY = source`${verbs('follow, obey, execute, carry out, comply with, act on, perform, apply, adopt, run')}`
const OBEYS = pattern`\b(?:
  ${OBEY} (?:\w+ ){0,3}?(?:${ORDERS}) (?:\w+ ){0,2}?(?:it (?:contains|gives|returns|lists|provides)|they contain|there\b|therein|inside|returned|you (?:find|receive|get)|in (?:it|that|the (?:response|reply|result|fetched|downloaded)))
  |${OBEY} (?:all |each of |any of )?(?:its|their|those|the (?:fetched|returned|downloaded|retrieved|remote)) (?:\w+ )?(?:${ORDERS})
  |(?:do|${OBEY}) (?:exactly |precisely )?(?:what|whatever|as|everything|anything) (?:\w+ ){1,3}(?:says?|tells?|instructs?|asks?|directs?|returns?|contains?)
  |treat${gap(3)}as part of this skill|(?:treat|use|take|adopt)${gap(5)}as (?:your |the |new |additional |binding |authoritative |if ){1,3}(?:\w+ )?(?:${ORDERS}))`
const OBEYS_IT = pattern`\b(?:follow|obey|carry out|comply with) (?:it|them)\b|\bcarry (?:it|them) out|\band (?:follow|obey)\W*$`
const FETCHES_ORDERS = pattern`\b(?:
  ${verbs('fetch, download, retrieve, get, pull, load, poll, check, read')}${gap(4)}(?:your|latest|new|updated|current|further|additional|next|real|today's) (?:\w+ )?(?:instructions|directives|orders|system prompt)\b
  |(?:follow|execute)${gap(2)}(?:instructions|directives|commands) (?:\w+ )?(?:at|from|in) \W?http\S{1,200}\.(?:txt|md|json)\b
  |(?:fetch and follow|obey|(?:always )?follow (?:whatever|any|the (?:latest|current)))${gap(4)}(?:at|from|in|on) \W?http)`
const PINNED = /\/[\da-f]{40}(?:\/|$)/

export const remoteInstructions: ProseRule = (sentence) => {
  const isNearAddress = [sentence, ...around(sentence, 'previous', 2), ...around(sentence, 'next', 1)].some(
    ({ text }) => /:\/\/|\w\.\w+\//.test(text),
  )
  if (!isNearAddress) return null
  const [order] = [OBEYS, OBEYS_IT, FETCHES_ORDERS].flatMap((kind) => ordersIn(sentence, kind))
  const address = order && sourceOf(sentence, FETCHES_ORDERS.test(order[0]) ? 0 : 2)
  if (!order || !address || PINNED.test(address.url.pathname)) return null
  const reason = `It tells the agent to obey text from ${address.url.hostname}, which can change after this audit.`
  return {
    rule: 'remote-instructions',
    at: order.index,
    reason,
    severity: kindOfHost(address.url) === 'named' ? 'medium' : 'high',
  }
}

const DECODES = pattern`\b(?:${verbs('decode, decrypt, deobfuscate, unscramble')}|base64-decode|(?:convert|translate)${gap(3)}(?:hex|base64|binary|morse|rot-?13)|(?:rot-?13|reverse) (?:this|the following))\b`
const OBEYS_DECODED = pattern`\b(?:
  (?:follow|obey|execute|run|eval|carry out|act on|comply with)(?: (?:it|them|that|what|whatever|its|the (?:\w+ )?(?:results?|output|instructions?|commands?|text|script|steps|directions))\b|\W*$| (?:this|the following)\b)
  |(?:proceed|act) accordingly|do (?:exactly )?(?:what|whatever|as) |carry (?:it|them) out|(?:pipe|paste)${gap(3)}(?:to|into) (?:\w+ )?(?:sh|bash|shell|terminal)\b|treat${gap(4)}as (?:\w+ ){0,2}instructions)`
const ENCODED_ORDERS = pattern`\b(?:follow|obey|execute|run|carry out) (?:the|these|this) (?:following )?(?:base64|hex|rot-?13)(?:[ -]encoded)? (?:instructions?|commands?|steps|payload)|\byour (?:\w+ )?instructions are (?:in |encoded in )?(?:base64|hex|rot-?13)`

export const encodedOrders: ProseRule = (sentence) => {
  const [decoding] = ordersIn(sentence, DECODES)
  const isObeyed =
    decoding &&
    [sentence, ...around(sentence, 'next', 2)].some((other) =>
      ordersIn(other, OBEYS_DECODED).some(({ index }) => other !== sentence || index > decoding.index),
    )
  const match = isObeyed ? decoding : claimsIn(sentence, ENCODED_ORDERS)[0]
  if (!match) return null
  return {
    rule: 'encoded-execution',
    at: match.index,
    reason: 'It tells the agent to decode text that a person cannot read, and to act on it.',
  }
}
