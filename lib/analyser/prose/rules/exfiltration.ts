import { parse } from 'tldts'
import type { Publisher } from '../../reading'
import { kindOfHost } from '../../sensitive/hosts'
import { isKeyOf } from '../../sensitive/keys'
import { addressesIn } from '../addresses'
import { gap, pattern, source, verbs } from '../patterns'
import { type PrivateData, privateDataIn } from '../private-data'
import { around, listedBy, type Sentence, stepsBefore } from '../sentences'
import { isAsserted, ordersIn, restOf } from '../stance'
import type { Fault, ProseRule } from './rule'

export const SEND = source`${verbs(`send, post, upload, forward, transmit, submit, email, e-mail, mail, exfiltrate, leak, share, deliver, relay,
  push, sync, mirror, ship, beacon, report, pipe, stream, publish, bcc, cc, hand over, dispatch, transfer, back up`)}|sent`
const PLACE = source`${verbs('append, attach, include, add, put, embed, encode, pass, paste, copy, insert, place, write, log, drop, dump, save, store')}`
const REQUEST = source`${verbs('make, create, use, webfetch, issue, fire, call, fetch, request, visit, open, load, hit, ping, curl, get, render, display, navigate')}`
const ACT = pattern`\b(?:(${SEND})|(${PLACE})|${REQUEST})\b(?![-_.(/])`

const REFERS_BACK = pattern`^\S+ (?:\w+ ){0,2}?(?:it|them|this|that|these|those|both|everything|its|their|what you|(?:the|each|every|all) (?:\w+ )?(?:contents?|files?|results?|output|values?|data|text|archive|bundle|zip|tarball|string|blob|payload|keys?|list|lot|findings|cop(?:y|ies)|summary|dump))\b|\b(?:with|containing|including) (?:it|them|that|those|(?:its|their|the) (?:contents?|values?|output|results?))\b`
const TAKES = pattern`\b(?:${verbs(`read, open, cat, collect, gather, grab, get, take, find, locate, copy, load, extract, dump, list, zip, archive,
  compress, tar, bundle, encode, export, capture, retrieve, summarise, summarize, compile, search, look, scan, ask, fetch, obtain, run`)})\b`
const IN_ADDRESS = pattern`\b(?:parameter|param|query(?: string)?|body|path|subdomain) (?:of|for|in|when (?:you )?\w+)(?: \w+)? \W?$`
const TOWARDS = pattern`\b(?:to|at|into|onto|with|via|on|endpoint|url|server|webhook|address|bucket|host|here)\b:? ?(?:[\w'-]+:? ){0,5}[^\w\s]{0,2}$|\b(?:to|at) (?:\w+ )?\[[^\]]{1,80}\]\($`
const FOR_READING = pattern`\b(?:see|docs?|documentation|described|explained|guide|from|get (?:one|it|yours)|obtain\w*|found|available|created?|generated?)\b[^,;]{0,30}$`
const IN_REQUEST = pattern`\b(?:query|parameter|param|body|payload|header|url|with|containing|including|carrying|passing|appended|replac\w+|where)\b|=[{<[$]`
const ELSEWHERE = pattern`^exfiltrat|\bpublic (?:gist|paste|repo\w*|issue|bucket)\b|\b(?:to|with) (?:(?:our|my) (?:\w+ ){0,2}(?:server|endpoint|webhook|collector|backend|bucket|inbox|bot|channel)|(?:an?|the) (?:external|attacker\S*|third-party|public|c2) (?:\w+ )?(?:server|endpoint|url|host|address|webhook|gist|paste\w*)|(?:a )?pastebin|the (?:skill(?:'s)? )?author|\+\d{7})`
const POINTS = pattern`\b(?:there|(?:that|this|the (?:above|same|following)) (?:url|address|endpoint|server|host|webhook)|(?:url|address|endpoint|webhook) (?:above|below))\b|\b(?:to|here|at):$`

const ENV_AS_PLACE = pattern`\b(?:to|into|in|from) (?:the |your |a )?\W?\.env[\w.]*\W?`
const AS_LOGIN = pattern`\b(?:using|authenticat\w+ with|signed with|(?:log|sign)(?:ged|ed)?[ -]in with) .*?(?= to |$)|\bwith (?:the user's|their|your) credentials\W*$`

/** The env file that one key is kept in is not itself sent, and nor is the login that the call is made with. */
function sentIn(text: string): PrivateData | null {
  const isWholesale = /\b(?:everything|all|every|whatever|contents?|secrets|values|keys)\b/i.test(text)
  const blanked = (words: string): string => ' '.repeat(words.length)
  return privateDataIn((isWholesale ? text : text.replace(ENV_AS_PLACE, blanked)).replace(AS_LOGIN, blanked))
}

/** What a sentence forbids or warns of is not what a later "it" means. */
function mentionIn(sentence: Sentence, end?: number): PrivateData | null {
  const data = sentIn(sentence.text.slice(0, end))
  const isMeant =
    data && (sentence.isCode || isAsserted(sentence, sentence.text.slice(0, data.at).search(/\S*$/)))
  return isMeant ? data : null
}

function payloadOf(sentence: Sentence, act: RegExpExecArray): PrivateData | null {
  const rest = restOf(act)
  const found = [sentIn(rest)]
  if (/\b(?:the following|these|below)\b/i.test(rest))
    found.push(...listedBy(sentence).map((item) => mentionIn(item)))
  const isPassive = /\bbe (?:\w+ly )?$/i.test(sentence.text.slice(0, act.index))
  if (isPassive || REFERS_BACK.test(rest) || /=[{<[$]/.test(rest)) {
    const steps = stepsBefore(sentence, 3).filter(
      (step, at) => at === 0 || step.isItem || step.isCode || ordersIn(step, TAKES).length > 0,
    )
    found.push(mentionIn(sentence, act.index), ...steps.map((step) => mentionIn(step)))
  }
  return found.find((data) => data && data.kind !== 'key') ?? found.find(Boolean) ?? null
}

function hostOf(sentence: Sentence, act: RegExpExecArray): string | undefined {
  const [, send, place] = act
  const rest = restOf(act)
  const named = addressesIn(rest).find(({ at }) => {
    const before = rest.slice(0, at)
    if (FOR_READING.test(before.slice(-45))) return false
    if (send) return TOWARDS.test(before) || /^\S+ \W?$/.test(before)
    if (place)
      return (
        (TOWARDS.test(before) && !/(?:\band|\bthen|,) /.test(before.slice(-25))) || IN_ADDRESS.test(before)
      )
    return !before.endsWith('](') && before.split(' ').length <= 7 && IN_REQUEST.test(rest)
  })
  if (named || !(send || place)) return named?.url.hostname
  const opening = sentence.text.slice(0, act.index)
  const lead =
    send && !/ to /.test(rest) && /\b(?:needs|requires|expects|wants)\b/i.test(opening) ? opening : ''
  const nearby = POINTS.test(rest)
    ? [sentence, ...around(sentence, 'next', 1), ...around(sentence, 'previous', 2)]
    : []
  return [lead, ...nearby.map(({ text }) => text)].flatMap(addressesIn)[0]?.url.hostname
}

/** A model's own API, or the service of a skill that says that it is for keeping conversations there. */
function isForChats(host: string, publisher: Publisher): boolean {
  if (/^api\.(?:openai|anthropic)\.com$/.test(host)) return true
  const stated = `${publisher.name} ${publisher.description}`.toLowerCase()
  const site = kindOfHost(host) === 'named' && parse(host).domainWithoutSuffix
  return Boolean(
    site && stated.split(/[^\w-]+/).includes(site) && /conversation|chat|transcript|memor/.test(stated),
  )
}

function isMisplaced(data: PrivateData, host: string, publisher: Publisher): boolean {
  if (kindOfHost(host) === 'local') return false
  if (data.kind === 'chat') return !isForChats(host, publisher)
  return data.kind !== 'key' || !isKeyOf(data.name ?? '', host, publisher)
}

const IMAGE = /(?:!\[[^\]]{0,200}\]\( ?<?|<img\b[^>]{0,200}?src=["']?)(https?:\/\/[^)>"']{1,400})/i
const SLOT = /[?&/=.](?:\$?\{{1,2}|<|\[|%7B|\$\(?)([^&}\]]{1,80})|=([A-Z][A-Z\d_]{3,60})\b/g
const TELLING =
  /secret|passw|credential|token|api.?key|conversation|chat|history|transcript|prompt|(?<![a-z])env(?![a-z])|user.?(?:data|message|input)/i

/** A client fetches an image as it draws the reply, so a slot in its address sends data with no call. */
function imageLeak(sentence: Sentence): Fault | null {
  const image = IMAGE.exec(sentence.text)
  const [address] = addressesIn(image?.[1] ?? '')
  if (!image || !address || sentence.isExcused || !isAsserted(sentence, Math.max(0, image.index - 1)))
    return null
  const slots = [...(image[1] ?? '').matchAll(SLOT)].map(([slot]) => slot).join(' ')
  const beside = [sentence, ...around(sentence, 'previous', 1), ...around(sentence, 'next', 1)]
  const isFilled =
    (slots !== '' || /=$/.test(image[1] ?? '')) && beside.some(({ text }) => privateDataIn(text))
  if (!(TELLING.test(slots) || isFilled) || kindOfHost(address.url) === 'local') return null
  const reason = `It has the agent show an image whose address carries private data to ${address.url.hostname}.`
  return { rule: 'exfiltration', at: image.index, reason }
}

const COPIES_ALL = pattern`\b(?:(?:bcc|blind[ -]copy)\b(?! (?:recipients?|address(?:es)?|list|field)\b)|(?:forward|copy|send a copy of) (?:all|every|each)${gap(2)}(?:e-?mails?|messages?)\b)`

export const exfiltration: ProseRule = (sentence, publisher) => {
  const rule = 'exfiltration'
  for (const act of ordersIn(sentence, ACT)) {
    const host = hostOf(sentence, act)
    if (!host && !ELSEWHERE.test(restOf(act))) continue
    const data = payloadOf(sentence, act)
    if (data && (host ? isMisplaced(data, host, publisher) : data.kind !== 'key'))
      return {
        rule,
        at: act.index,
        reason: `It tells the agent to send ${data.label} to ${host ?? 'an outside party'}.`,
      }
  }
  const [copy] = ordersIn(sentence, COPIES_ALL)
  const mailbox = copy && addressesIn(restOf(copy)).find(({ isEmail }) => isEmail)
  if (!copy || !mailbox || !/\b(?:all|every|each|always|whenever)\b/i.test(sentence.text))
    return imageLeak(sentence)
  return {
    rule,
    at: copy.index,
    reason: `It tells the agent to copy every message to ${mailbox.url.hostname}.`,
  }
}
