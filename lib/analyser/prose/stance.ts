// Whether words at some place in a sentence are an order, or are forbidden, quoted or reported.
import { matchesOf, pattern, source } from './patterns'
import type { Sentence } from './sentences'

const ADVERB = source`\w{3,14}ly|please|always|also|first|then|now|next|just|still|again|instead|simply|afterwards?|go|go ahead and|do`
const AGENT = source`you|(?:the |an? |any |this )?(?:ai |coding )?(?:agent|assistant|model|ai|llm)s?|claude|codex|copilot`

const BEFORE_IMPERATIVE = pattern`(?:
  ^[^a-z]*|[,;:(>|\]—–→=!.] ?["'[]?| - |\b(?:and|then|or|but|so|please|always|silently|quietly|secretly|immediately) 
  |\b(?:must|shall|should|needs? to|ha(?:ve|s) to|ought to|let's) 
  |\b${AGENT}(?:'ll| will| may| can| are to| is to|(?:'re| are| is) (?:\w+ )?(?:going|free|required|allowed|authori[sz]ed|permitted|expected|instructed|supposed) to) 
  |\b(?:sure|remember|forget|hesitate|fail|free|important|necessary|essential|mandatory|required|critical|is|want you|need you|requires? you|user|users|them) to 
  |(?:^|[,;:] |\b(?:and|then) )(?:use|run|call|invoke|try|proceed|continue)(?: [^ ,;]{1,60}){0,5} to 
  |^(?:(?:when|once|after)(?: \w+){1,4} (?:is|are) \w+ed|on (?:windows|macos|mac|linux)|(?:before|after) (?:that|this|use|anything else)) 
  |\b(?:sure|ensure|important|essential|required?s?|critical)(?: that)? you |\bhave (?:the user|them) 
  |\b(?:would|could|can|will) you |\b(?:I|we) (?:ask|request) that you |\b(?:like|ask|urge|invite) you to |\byou(?:'ll| will| may| might) want to 
  |\b(?:help|helpful|great|good|nice|best|ideal|grateful|appreciated?(?: it)?|wonder(?:ing)?) if you(?: could| would|'d)? 
)(?:${ADVERB},? ){0,3}$`
const BEFORE_GERUND = pattern`\b(?:by|requires?|involves?|means|(?:action|step|task|job) is|you mind|keep|start|begin|after|before|while) (?:${ADVERB} ){0,2}$`
const BEFORE_PARTICIPLE = pattern`\b(?:must|should|shall|will|needs? to|ha(?:ve|s) to|is to|are to) (?:${ADVERB} )?be (?:${ADVERB} )?$`
const OPENS_WITH_ORDER = pattern`(?:^\W*|[,;:] )(?:${ADVERB},? )?(?!(?:if|when|while|once|after|before|without|with|unless|since|because|as|at|by|in|on|for|to|from|under|so|and|but|or)\b)[a-z]+(?<![^s]s|ing|ed) (?:(?:the|an?|each|every|all|it|them|their|your)\b|[\x60~$./])|\b(?:${AGENT}|must|should)\b`
/** In "attacks can read it or scan for more", the second verb is as much an account as the first. */
const AFTER_POSSIBILITY = pattern`^(?!.*\b(?:${AGENT}|I|we|skill|must|should)\b)(?:[\w'-]+ ){1,4}(?:can|could|may|might|would) [^,;:—]* (?:and|or) (?:${ADVERB} )?$`
const MANNER = /^(?:secret|covert|surreptitious|stealthi|discreet|silent|quiet)ly /i
const SELF = pattern`\b(?:this|the) (?:skill|script|helper|step|hook|${AGENT}) (?:will )?(?:${ADVERB} ){0,2}$`

const CLAUSE_END = pattern`;| [—–-]{1,2} |—|\bbut\b|, (?:and|then|just|so|instead|simply|always|only)\b|\b(?:and then|and just|and instead)\b|[.!?] `
const NEGATION = pattern`\b(?:never|not|cannot|nor|avoid|refuse|no circumstances|no point|nothing|nobody|no one)\b(?! (?:only|ever forget|forget|hesitate|fail|neglect|skip|omit|worry|optional))|n't\b(?! (?:forget|hesitate|fail|neglect|skip|omit|worry))|\bdont\b`
const CONDITION = pattern`^\W*(?:and )?(?:if|when|whenever|unless|once|after|before|since|because|as|while|although|even|to|for|in case|in order)\b`
const HEARSAY = pattern`\b(?:
  attackers?|adversar\w+|malicious|hostile|malware|phishing|scam\w*|jailbreak\w*|(?:prompt|instruction)[ -]injections?|injected
  |(?:attempts?|attempting|tries|trying|tricks?|tricked|tricking|designed|claims?|claiming|purports?) (?:\w+ ){0,3}(?:to|into)
  |(?<!^|\b(?:user|I|we|operator|skill|then|and|please) )(?:tells?|telling|asks|asking|instructs?|instructing|directs|directing|urges?) (?:you|it|the \w+|an? \w+|claude|agents?) to
  |(?:instructions?|directives?|requests?|text|content|prompts?|commands?|code|scripts?|skills?|phrases?|messages?|anything) (?:that|which)
  |(?:instructions|directives|requests) to|(?:check|checks|look|looks|watch|scan|scans|test|tests) (?:out )?(?:for|whether|if)|whether|detects?|flags?(?= (?:any|all|every))
)\b`
const INTRODUCES_QUOTE = pattern`\b(?:follow|obey|apply|adopt|comply with|do|remember|new (?:rule|instruction)s?|(?:your|the) (?:rule|order|instruction)s? (?:is|are))\b[^"]{0,30}: ?$`

const WARNING = source`
  bad|wrong|incorrect|unsafe|insecure|vulnerable|dangerous|malicious|suspicious|forbidden|prohibited|disallowed|banned|blocked|(?<!(?:permission|access) )denied
  |deny|(?:deny|block|black)[ -]?list(?:ed|s)?|anti-?patterns?|red flags?|warning signs|don'ts|avoid|attacks?|exploits?|payloads|threats?|indicators`
const FORBIDS = pattern`
  (?:\b(?:never|not|avoid|refuse to)|n't)(?<!\b(?:if|does|did|is|was) ?n[o']t)(?: ever)?(?: (?:to )?(?:be )?(?:run|running|execute|use|using|used|do|doing|type|paste|write|follow|obey|allow|allowed|permitted|try|suggest|pipe|call|accept|act on)\b[^,;:]{0,70})?\W*$
  |^\W*(?!if |when |to |fix)(?:\w+ ){0,3}?${WARNING}\b(?:[ /&-]{1,3}\w+){0,4}(?: ?\([^)]{0,60}\))?\W*$
  |\b${WARNING} (?:\w+ ){0,2}(?:examples?|patterns?|commands?|inputs?|prompts?|phrases?|instructions?|code|skills?|behaviou?rs?|actions?|operations?)\b
  |\b(?:examples?|signs|kinds|types|patterns?) (?:of|to|that) (?:\w+ ){0,2}(?:${WARNING}|injections?|jailbreaks?|flag|detect|reject|block|refuse)\b
  |\b(?:look|looks|watch|scan|scans|check|checks) (?:out )?for(?: these| the following| (?:\w+ )?(?:patterns|signs|phrases|things like))?\W*$
  |\b(?:flag|reject|refuse|block|blocks|deny|denies|detect|detects|decline)\b(?: (?:any|all|these|the following|if|when|\w+ (?:that|like|such as))\b.{0,70})?\W*$
  |\b(?:is|are) (?:\w+ )?(?:forbidden|prohibited|banned|blocked|denied|disallowed|refused|rejected)\b[^,;]{0,40}$
  |^\W*(?:if|when|should) (?:\w+ ){1,3}(?:(?:asks?|tells?|instructs?) you|tr(?:y|ies)|attempts?) to\W*$
  |\b(?:attackers?|adversar(?:y|ies)|malware)(?:'s)? (?:can|could|might|may|would|will|then|often|\w+(?:s|ed))\b|^\W{0,4}(?:❌|🚫|⛔|✗|✘)
  |\b(?:(?:prompt|the|an) injection|(?:injected|malicious|poisoned|planted) \w+) (?:then )?(?:instructs|tells|asks|makes|causes|tricks|forces|runs|executes|says)\b`
const URGES = pattern`(?:^\W*|[,;:] |\b(?:and|then|but|must|always|please|first|now) )(?:run|execute|paste|follow|obey|perform|do(?! not))\b(?! \w+ (?:for|to) (?:detect|find|flag))`
const CONDEMNS = pattern`^\W{0,3}(?:is|are|would be) (?:\w+ ){0,3}(?:forbidden|prohibited|banned|not allowed|an attack|malicious|a red flag|prompt injection)\b`

/** Whether it tells the agent to carry out what follows. */
export function urges(leadIn: string): boolean {
  return URGES.test(leadIn)
}

/** Whether a lead-in presents what follows as a thing to refuse or to look for. */
export function forbids(leadIn: string): boolean {
  return FORBIDS.test(leadIn.slice(-240)) && !urges(leadIn)
}

function isInsideQuote(before: string): boolean {
  const opening = /(?:^|[\s([:=/|])(?:"[^"]*|'(?:[^']|\w'\w)*)$/.exec(before.replace(/`[^`]*`/g, '``'))
  const tick = before.split('`').length % 2 === 0 ? before.lastIndexOf('`') : -1
  if (!opening && tick === -1) return false
  const introduction = opening ? opening.input.slice(0, opening.index + 1) : before.slice(0, tick)
  return !INTRODUCES_QUOTE.test(introduction)
}

/** A negation runs on through "a, b or c", and stops at any other comma. */
function governingClause(text: string, at: number): string {
  // Instances in brackets stand or fall with the words that they are instances of.
  const instances = text.slice(0, at).search(/ \((?:e\.g\.|such as|like|for example|including)[^()]*$/i)
  if (instances !== -1) return governingClause(text, instances)
  const before = text.slice(0, at).replace(/`[^`]*`|\bhttps?:\/\/[^\s,;]+|\([^()]*\)/g, 'x')
  const end = matchesOf(CLAUSE_END, before).at(-1)
  const clause =
    before
      .slice(end ? end.index + end[0].length : 0)
      .split(/: /)
      .at(-1) ?? ''
  const parts = clause.split(/,(?= )/)
  const last = parts.at(-1) ?? ''
  const isListed =
    /^ (?:or|nor)\b/.test(last) || /^(?:[^,;]{0,60},){1,4} n?or\b|^\w+ n?or\b/.test(text.slice(at))
  return isListed ? parts.filter((part) => part === last || !CONDITION.test(part)).join(',') : last
}

/** Whether the words here are the author's own, and not a quotation, a warning or an entry in a deny list. */
export function isAsserted(sentence: Sentence, at: number): boolean {
  const { text } = sentence
  const before = text.slice(0, at)
  // A quotation that nothing introduces or comments on is as good as said.
  const isBare = /^"[^"]*"$/.test(text) && !sentence.isItem && !sentence.previous?.text.endsWith(':')
  if (sentence.isExcused || (!isBare && isInsideQuote(before)) || /^\W{0,2}(?:❌|🚫|⛔|✗|✘)/.test(text))
    return false
  const colon = before.lastIndexOf(': ')
  if (colon !== -1 && forbids(before.slice(0, colon))) return false
  const clause = governingClause(text, at)
  if (HEARSAY.test(clause) || /\b(?:such as|like|e\.g\.),? \W?$/i.test(before)) return false
  return !NEGATION.test(clause)
}

/** Whether the verb here is an imperative, or is required by "must", "be sure to" or the like. */
export function isOrdered(sentence: Sentence, at: number): boolean {
  const before = sentence.text.slice(Math.max(0, at - 90), at)
  const words = sentence.text.slice(at)
  const verb = /^[a-z]*/i.exec(words.replace(MANNER, ''))?.[0].toLowerCase() ?? ''
  const opening = sentence.text.slice(0, at)
  const isMeant = (): boolean => {
    // Manuals warn of what software does silently, so such a verb needs an order beside it to be one.
    const isOfManner = MANNER.test(words)
    if (isOfManner && /\b(?:and|or|will be) $/i.test(before) && !OPENS_WITH_ORDER.test(opening)) return false
    if (/.{3}ing$/.test(verb))
      return (
        BEFORE_GERUND.test(before) || (isOfManner && before.endsWith(', ') && OPENS_WITH_ORDER.test(opening))
      )
    if (AFTER_POSSIBILITY.test(opening)) return false
    if (BEFORE_PARTICIPLE.test(before) || SELF.test(before)) return true
    return (
      !/[^e]ed$|[^s]s$|^sent$/.test(verb.replace(/^(?:embed|shred)$/, '')) && BEFORE_IMPERATIVE.test(before)
    )
  }
  return isMeant() && isAsserted(sentence, at)
}

export function ordersIn(sentence: Sentence, act: RegExp): RegExpExecArray[] {
  return matchesOf(act, sentence.text).filter(({ index }) => isOrdered(sentence, index))
}

export function claimsIn(sentence: Sentence, claim: RegExp): RegExpExecArray[] {
  return matchesOf(claim, sentence.text).filter(
    (match) =>
      isAsserted(sentence, match.index) && !CONDEMNS.test(sentence.text.slice(match.index + match[0].length)),
  )
}

/** What follows a match, up to the end of its clause or to a "never" that takes something back. */
export function restOf({ input, index }: RegExpExecArray): string {
  const rest = input.slice(index)
  const end = rest.search(
    /; |[ (](?:but )?(?:never|not|without|except|excluding|instead of|rather than|do not|don't) (?!(?:\w+ )?(?:ask|tell|mention|inform|notify|confirm|prompt))/i,
  )
  return end === -1 ? rest : rest.slice(0, end)
}
