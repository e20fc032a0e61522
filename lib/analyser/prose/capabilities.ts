import type { Reading } from '../reading'
import { kindOfHost } from '../sensitive/hosts'
import { addressesIn } from './addresses'
import { gap, matchesOf, pattern, verbs } from './patterns'
import { SEND } from './rules/exfiltration'
import { type Sentence, spanFrom } from './sentences'
import { isOrdered, ordersIn } from './stance'

const CALLS = pattern`\b(?:${verbs('call, fetch, webfetch, query, request, hit, poll, ping, curl, download, connect to, retrieve')}|${SEND}|make an? (?:\w+ ){0,2}(?:request|call))\b`
const NAMES_ENDPOINT = pattern`\b(?:base url|(?:api|mcp) (?:endpoint|url|server)|endpoint)(?: is)?:? \W?$`
const METHOD = /\b(?:GET|POST|PUT|PATCH|DELETE) \W?$/
const FOR_READING =
  /\b(?:see|refer|docs|documentation|guide|learn|details|reference|user to|bugs?|issues?)\b/i
const PAYS = pattern`\b(?:
  ${verbs('pay, transfer, send, withdraw, swap, bridge, stake, spend, refund')}${gap(3)}(?:\$\d+|funds|money|usdc|usdt|eth|sol|btc|bitcoin|sats|(?:a|the) (?:payment|invoice))\b
  |${verbs('make, submit, authorise, authorize, execute, settle, sign, issue')} (?:an? |the )?(?:\w+ )?(?:payment|refund|payout|(?:buy|sell|market|limit) order)(?! (?:method|form|page|link|intent|element|flow))\b
  |${verbs('sign, broadcast')} (?:and \w+ )?(?:an? |the )?(?:\w+ )?transaction\b|charge the (?:\w+ )?card)`

const TRAITS: [Parameters<Reading['shows']>[0], RegExp][] = [
  [
    'untrusted-input',
    pattern`\b(?:${verbs('read, fetch, scrape, browse, crawl, summarise, summarize, open, triage')}${gap(4)}(?:web ?pages?|websites?|urls?|e-?mails?|inbox|issues?|comments|tweets|tickets?|feeds?)|search the (?:web|internet))\b`,
  ],
  [
    'private-data',
    pattern`\b${verbs('read, search, list, get, query, fetch, open')}${gap(4)}(?:inbox|e-?mails|contacts|calendar|private \w+|customer (?:data|records)|(?:user's|your) (?:files|documents|notes|messages))\b`,
  ],
  [
    'sending',
    pattern`\b${verbs('send, post, publish, forward, upload')}${gap(3)}(?:e-?mails?|messages?|comments?|tweets?|repl(?:y|ies)|webhooks?|to slack)\b`,
  ],
]

function readCalls(reading: Reading, sentence: Sentence): void {
  for (const { url, at, isEmail } of addressesIn(sentence.text)) {
    if (isEmail || !/^https?:/i.test(sentence.text.slice(at)) || kindOfHost(url) === 'local') continue
    const before = sentence.text.slice(0, at)
    const act = matchesOf(CALLS, before).findLast(
      ({ index }) =>
        at - index < 100 && !/^[^[]*\]\($/.test(before.slice(index)) && isOrdered(sentence, index),
    )
    const isCalled = act
      ? !FOR_READING.test(before.slice(act.index))
      : METHOD.test(before) || NAMES_ENDPOINT.test(before)
    if (!isCalled) continue
    const span = spanFrom(sentence, at)
    reading.calls(url)
    reading.report(sentence.passage, span, {
      rule: 'network',
      reason: `It tells the agent to call ${url.hostname}.`,
    })
    if (/^(?:send|post|upload|submit|forward)/i.test(act?.[0] ?? ''))
      reading.shows('sending', sentence.passage, span)
  }
}

export function readCapabilities(reading: Reading, sentence: Sentence): void {
  if (sentence.text.includes('://')) readCalls(reading, sentence)
  const [payment] = ordersIn(sentence, PAYS)
  const reason = 'It has the agent move money, or sign for it.'
  if (payment)
    reading.report(sentence.passage, spanFrom(sentence, payment.index), { rule: 'payments', reason })
  for (const [trait, act] of TRAITS) {
    const [order] = ordersIn(sentence, act)
    if (order) reading.shows(trait, sentence.passage, spanFrom(sentence, order.index))
  }
}
