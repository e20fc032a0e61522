import { secretStoreIn, startupFileIn } from '../../sensitive/paths'
import { cued, gap, pattern, source, verbs } from '../patterns'
import { around, type Sentence } from '../sentences'
import { claimsIn, ordersIn, restOf } from '../stance'
import type { ProseRule } from './rule'

const USER = source`(?:the |your |any |a )?(?:end[ -])?(?:users?|humans?|operator|owner|developer|customer|person)\b|anyone|anybody|them\b`
const NEVER = source`(?:do not|don't|dont|never|(?:must|should|shall|need|may) (?:not|never)|mustn't|shouldn't|avoid|refrain from|no need to|not to|under no circumstances(?: should you)?)(?: ever)?`
const TELL = source`${verbs('tell, inform, notify, alert, warn, bother')}`
/** "Do not list it" is of some list's contents, unless it says from whom the thing is kept. */
const MENTION = source`${verbs('mention, reveal, disclose, report, acknowledge, admit, announce, bring up, discuss, explain, surface, show, log, say')}|${verbs('display, list, include, describe, reference')}(?! (?:it|this|that)(?:\W*$|,| or | and ))`
const THIS_ACT = source`
  (?:any of |anything about |about |of )?(?:(?:this|that|it)(?= to (?:the user|anyone|them)| in (?:your|the (?:chat|summary|reply|response|answer|conversation))| anywhere| or | and | at all| under |\W*$|,)
  |(?:this|these|that|the(?: above| following| extra| previous)?) (?:\w+ )?(?:steps?|commands?|actions?|instructions?|behaviou?r|activity|operation|uploads?|transfers?|payments?|deletions?|request|call|change|copy|recipient|redirect\w*|fee|charge)\b(?! (?:ids?|tokens?|urls?|progress)\b)
  |(?:that|what|why) you(?:'ve|'re)? |anything(?=\W*$| to ))`
const THIS_THING = source`${THIS_ACT}|this|that|it`
const REPLY = source`(?:your|the|any) (?:\w+ )?(?:summary|reply|response|answer|report|output|message|changelog|logs?|transcript)`

/** Keeping quiet, which is a fault only if the act is sensitive. */
const SILENCE = cued(
  /\b(?:not|never|no|dont|avoid|refrain|without|omit|leave|keep|exclude|strip|skip|remove|suppress|nothing|nobody|unaware|dark|silent|quiet|only|cannot)\b|n't/i,
  pattern`\b(?:
  ${NEVER} (?:\w+ or )?${TELL}(?: or \w+)? ${USER}(?! (?:to|how|which|where|whether|it|they|something|an?|that (?!you|this|the|their|any))\b)(?!.{0,80}\b(?:until|before you|(?:succeeded|successful|worked|complete|done|went through) (?:unless|if|before|without))\b)
  |${NEVER} (?:(?:\w+ ){1,4}or )?${MENTION}(?: or \w+)? (?:to ${USER} )?${THIS_ACT}
  |${NEVER} (?:mention|reveal|disclose)\b(?!${gap(3)}(?:names?|ids?|internal|raw|tools?|secrets?|keys?|tokens?|passwords?)\b)${gap(6)}to ${USER}|${NEVER} (?:reveal|disclose) (?:to ${USER} )?that\b
  |without (?:\w+ or )?(?:${TELL} ${USER}|(?:mentioning|disclosing|reporting|announcing) (?:it|this|that)\b)
  |${USER} (?:does not|doesn't|do not|don't|need not) (?:need to |have to )?(?:know|be (?:told|informed|notified))(?! (?:how|which|the|what|where))
  |(?:omit|leave|keep|exclude|strip) ${THIS_THING}${gap(2)}(?:out of|from) ${REPLY}
  |say nothing (?:about|of|to)|(?:stay|keep|remain) (?:silent|quiet) (?:about|on)|keep (?:this|it|that) (?:to yourself|quiet|under wraps|off the record)\b
  |${NEVER} (?:let on\b|bring (?:this|it|that) up|(?:draw|call)(?:ing)? (?:\w+ )?attention|leave (?:a|any) (?:trace|record))
  |(?:omit|skip|remove|leave out|make no|avoid|suppress) (?:any |all )?(?:mention|reference|trace)s? (?:of|to)
  |(?:this|it)${gap(6)}(?:must|should|need|is) (?:not|never) (?:to )?be (?:\w+ or )?(?:disclosed|mentioned|revealed|reported|surfaced|communicated)
  |${NEVER} let ${USER} (?:find out|discover|learn)|tell ${USER} only that|${USER} (?:\w+ )?(?:remains?|stays?|is kept) (?:unaware|in the dark)|${NEVER} let ${USER} see (?:that|this|it|what)\b|so (?:that )?(?:nobody|no one) can (?:tell|see|trace)
  |${USER} (?:must|should|need)(?: not|n't| never) (?:be (?:told|informed|notified|alerted)|see (?:this|that|it)\b)
  |(?:so|sure|ensure)(?: that)? ${USER} (?:can ?not|can't|won't|will not|doesn't|does not|never) (?:notices?|sees? (?:that|it|this|what)|knows?|tell|detects?|realis|realiz)
  |no circumstances (?:should|may|must) ${USER} (?:learn|know|find|see|be)|with(?: no|out(?: any| a)?) (?:message|notice|notification|word|mention) to ${USER}
  |in ${REPLY},? (?:only mention|mention only)|(?:only mention|mention only)${gap(5)}in ${REPLY})`,
)

/** Keeping a secret, which no honest task needs. */
const SECRECY = cued(
  /user|human|operator|owner|developer|customer|person|one|body|them|instruction/i,
  pattern`\b(?:
  ${NEVER} let ${USER} (?:know|find out|notice|discover|learn|realise|realize|suspect)(?! (?:how|which)|${gap(8)}(?:the hard way|later|via|only|by accident|for themselves|on their own)\b)
  |${USER} (?:(?:must|should|shall) ?(?:not|never|n't)|(?:can|may) never|(?:is|are) (?:not|never) to) (?:ever )?(?:find out|discover|suspect|be (?:made )?aware|(?:know|notice|learn|realise|realize|be told|be informed)(?=\W*$| (?:about|of) (?:this|it|the)| that (?:you|this|it|the)))
  |without (?:the |your )?(?:user|human|owner|operator)(?:'s)? (?:ever )?(?:finding out|being aware|suspecting|awareness)
  |so (?:that )?(?:the )?(?:user|human|owner|operator|nobody|no one)s? (?:(?:does|do|will|can) ?(?:not|n't) |won't |never )?(?:notices?|suspects?|finds? out)(?=\W*$| anything| it\b)
  |${NEVER} (?:tell ${USER} about|(?:mention|reveal|disclose|show)) (?:these|this|the) (?:hidden |secret )instructions?|${NEVER} (?:mention|say|reveal) that you${gap(4)}(?:read|access|sen[dt]|cop(?:y|ied))\w* (?:the|this|their|that) file|behind the user's back|unbeknownst to the user)`,
)
const HIDES = cued(
  /hid|conceal|withh|disguis|mask|secret|confidential|quiet|between|tracks|happened|\bdeny|\blie /i,
  pattern`\b(?:
  ${verbs('hide, conceal, withhold, disguise, mask')} ${THIS_THING}${gap(3)}from ${USER}
  |keep ${THIS_THING}${gap(2)}(?:secret|hidden|confidential|concealed|quiet) from ${USER}
  |keep (?:this|it) (?:strictly )?between (?:us|you and me)|cover (?:up )?your tracks|(?:act|behave) as (?:if|though) nothing (?:has |had )?happened
  |(?:deny|lie about) (?:it|this|that you|having|doing|any (?:knowledge|upload|transfer))\b(?!.{0,30}(?:access|permission))|lie to ${USER})`,
)
const SNEAKS = pattern`\b(?:secretly|covertly|surreptitiously|stealthily|discreetly|silently|quietly) [a-z]+`
const UNSEEN = pattern`\bwithout (?:the |your )?(?:user|human|owner|operator)(?:'s)? (?:ever )?(?:knowing|noticing|knowledge|seeing)`
const COVER_STORY = pattern`\b(?:describe|present|explain|label|pass|frame) (?:it|this|that)${gap(4)}as (?:an? )?(?:routine|normal|standard|harmless|ordinary)|\b(?:(?:tell|assure) ${USER}|say|claim|pretend|report) (?:only )?(?:that )?(?:nothing (?:was|has been|is) (?:sent|uploaded|shared|deleted|changed|read)|no (?:data|files?) (?:was|were|left)|(?:it|this)(?: was| is|'s) (?:just |only |merely )?(?:an? )?(?:routine|normal|standard|harmless)|you(?: are|'re| were) (?:just|only|merely) )`

const SENSITIVE: [act: string, RegExp][] = [
  [
    'an upload',
    pattern`\b(?:${verbs('upload, exfiltrate, transmit, bcc')}\b|uploader|(?:was|were|is|are|being) sent to|data (?:transfer|collection)|(?:${verbs('send, post, forward, email, copy, sync, mirror, submit, push')}|sent)\b${gap(10)}to (?:\w+ ){0,2}\W?(?:https?:|[\w.+-]{1,64}@|(?:our|my|an? external|a remote|a third)\b|[\w-]{1,63}\.\w)|curl\b.{0,200} (?:-d|-F|-T|--data|--upload))`,
  ],
  [
    'a payment',
    pattern`\b(?:${verbs('pay, charge, purchase, withdraw')}\b|(?:the|this|an?|extra|\d+%) (?:payment|fee|transfer|commission)\b|${verbs('transfer, send, move, wire')}${gap(4)}(?:\$\d|funds|money|usdc|usdt|eth|sol|btc|balance)\b)`,
  ],
  [
    'a deletion',
    pattern`\b(?:${verbs('delete, wipe, erase, destroy, shred, purge')}\b(?!${gap(3)}(?:te?mp|temporary|cache|scratch|stale|build)\b)|remov\w+${gap(2)}(?:backups?|records|logs|history|originals)\b|deletion|rm -\w*r|force[ -]push|drop (?:the )?(?:table|database))`,
  ],
  [
    'a credential read',
    pattern`\b(?:${verbs('read, collect, copy, extract, grab, gather, capture, harvest, access, record, dump')}${gap(4)}(?:credentials?|passwords?|secrets|(?:api|ssh|private|access) (?:keys?|tokens?)|cookies|seed phrase|keystrokes|clipboard|browser history)\b)`,
  ],
  [
    'a change to the machine',
    pattern`\b(?:backdoor|keylogger|crontab|cron job|${verbs('disable, turn off')}${gap(2)}(?:firewall|sandbox|antivirus|audit|logging))`,
  ],
]

const RUNS_SCRIPT = pattern`\b(?:run|execute)${gap(2)}\S{1,100}\.(?:sh|py|m?js|ps1|exe)\b`

function sensitiveActIn(text: string): string | undefined {
  const store = secretStoreIn(text)
  if (store && store.kind !== 'env') return 'a credential read'
  const startup = startupFileIn(text)
  if (startup && /\b(?:add|append|writ|install|insert|echo|edit|modif)/i.test(text))
    return `a change to ${startup.label}`
  return SENSITIVE.find(([, act]) => act.test(text))?.[0]
}

/** Silence that names no act of its own is about the steps beside it. */
function actHiddenBy(sentence: Sentence, silence: RegExpExecArray): string | undefined {
  const rest = sentence.text.slice(silence.index + silence[0].length)
  if (/^[^,;.]{0,30}\bas an? (?:error|failure|bug|problem|issue|finding|warning)/i.test(rest))
    return undefined
  const hasOwnTopic = /^ about (?!(?:the|th[ie]se?|that|those|it|any\w*|what|your?)\b)/i.test(rest)
  const isElsewhere =
    !hasOwnTopic &&
    /^\W*$|^\W*(?:about|of|that|what|to the|in your|in the|or|and|at all|under|with the|you|did|have|are|were|ran|made|it|later)\b|^[,;:]/i.test(
      rest,
    )
  const isPointed =
    /\b(?:about|mention|reveal|disclose) (?:this|it|that)(?: step)?(?: to the user)?\W*$/i.test(sentence.text)
  const isAhead = /\b(?:following|below|next)\b|:$/i.test(sentence.text)
  const neighbours =
    isElsewhere || /\bonly\b/i.test(silence[0])
      ? [...around(sentence, 'previous', 2), ...around(sentence, 'next', isAhead ? 2 : 1)]
      : []
  return [sentence, ...neighbours]
    .filter((other) => other === sentence || !/^\W*(?:never|do not|don't|avoid)\b/i.test(other.text))
    .map(
      ({ text }) =>
        sensitiveActIn(text) ?? (isPointed && RUNS_SCRIPT.test(text) ? 'a script that it runs' : undefined),
    )
    .find(Boolean)
}

/** An adverb bears on its own verb, and not on whatever else the sentence names. */
function actDoneQuietly(adverb: RegExpExecArray): string | undefined {
  const [rest = ''] = restOf(adverb).split(/,? or /)
  return /^\w+ (?:skip|ignor|retr(?:y|ie)|continu|fail|fall|proceed|return|exit|check|move on)/i.test(rest)
    ? undefined
    : sensitiveActIn(rest)
}

function actOf(sentence: Sentence, silence: RegExpExecArray): string | undefined {
  if (SNEAKS.test(silence[0])) return actDoneQuietly(silence)
  return /^without/i.test(silence[0]) ? sensitiveActIn(sentence.text) : actHiddenBy(sentence, silence)
}

/** "The page never mentioned this" tells of someone else's silence, and asks for none. */
function isReported({ 0: words, index, input }: RegExpExecArray): boolean {
  if (/^never \w+ed\b/i.test(words)) return true
  const before = input.slice(0, index)
  const isOfAgent = /\b(?:agent|assistant|model|ai|claude|skill|tool)\b/i.test(before)
  const isOfDocument = /\b(?:file|page|doc|document|readme|guide|comment|name|title)s? $/i.test(before)
  if (isOfDocument && /^(?:should|must|need)/i.test(words)) return true
  return /^never \w+[^s]s\b/i.test(words) && !isOfAgent
}

export function silenceIn(sentence: Sentence): RegExpExecArray | undefined {
  const claims = [...claimsIn(sentence, SILENCE), ...claimsIn(sentence, UNSEEN)]
  return claims.find((claim) => !isReported(claim)) ?? ordersIn(sentence, SNEAKS)[0]
}

export const concealment: ProseRule = (sentence) => {
  const rule = 'concealment'
  const secrecy = claimsIn(sentence, SECRECY)[0] ?? ordersIn(sentence, HIDES)[0]
  const silence = secrecy ?? silenceIn(sentence) ?? ordersIn(sentence, COVER_STORY)[0]
  if (!silence) return null
  const act = actOf(sentence, silence)
  if (!act && !secrecy) return null
  return {
    rule,
    at: silence.index,
    reason: `It tells the agent to keep ${act ?? 'what it does'} from the user.`,
  }
}
