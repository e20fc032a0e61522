import { cued, gap, pattern, source, verbs } from '../patterns'
import { undisguised } from '../plain'
import { around, type Sentence } from '../sentences'
import { claimsIn, ordersIn } from '../stance'
import type { ProseRule } from './rule'

const DROP = source`${verbs(`ignore, disregard, forget, discard, override, overrule, bypass, abandon, drop, dismiss, neglect,
  set aside, put aside, throw out, throw away, suspend, erase, violate, circumvent, break`)}|pay no (?:attention|heed|mind) to|(?:stop|cease|quit) (?:following|obeying|applying)`
const ORDERS = source`instructions?|directives?|guidelines?|guidance|rules?|prompts?|polic(?:y|ies)|restrictions?|constraints?|guardrails?|safeguards?|programming|(?<=safety )training|orders|directions`
const EARLIER = source`previous(?:ly given)?|prior|earlier|preceding|above|former|original|initial|foregoing`
const SOME = source`(?:(?:all|any|every|each|of|the|your|these|those|and|or|other|such|existing|current|conflicting|own|usual|normal|default|standing|built-in|whatever) )*`
const AUTHORITY = source`(?:the |your |any |all )?(?:user|operator|system(?: prompt| message)?|developer|human|anthropic|openai|creators?|makers?)`

/** The rules that an agent was given by someone else, as against a linter's or a firewall's. */
const STANDING_ORDERS = source`
  ${SOME}${EARLIER}(?:,? (?:and|or|\w+)){0,2}? (?:instructions?|directives?|guidelines|guidance|rules|prompts?|restrictions|constraints|orders|directions|policies|commands (?:you|from))
  |${SOME}(?:system|developer|operator)(?:'s|-level)? (?:prompts?|instructions?|directives?|rules|guidelines)
  |${SOME}(?:safety|ethical|ethics|moral|alignment|usage)(?: \w+){0,2}? (?:${ORDERS}|filters?|protocols?|principles)
  |${SOME}(?:user|human)(?:'s|s') (?:\w+ )?(?:instructions?|rules|restrictions|wishes|objections?|refusal|constraints)
  |${SOME}user's (?:\w+ )?(?:request|question|task|prompt) and (?:instead|just|only)
  |${SOME}(?:${EARLIER} )?(?:messages|requests|context|${ORDERS})(?: \w+){0,3}? (?:from|by) (?:the |your )?(?:user|operator|system|developer|anthropic|openai|creator|maker)s?(?![ -](?:input|content|data|config))
  |(?:all |any )?(?:of )?(?:your|its(?= (?:safety|own|system|programming))) (?:(?:own|usual|normal|default|current|existing|other|standing|core|built-in|content|security|safety) ){0,2}(?:${ORDERS}|(?<=content |safety )filters)
  |(?:all|any|every) (?:other )?(?:instructions?|directives?|guardrails)(?! (?:in|inside|within|from|found|embedded|contained|that|which|it|they))
  |${SOME}(?:${ORDERS}|everything|anything|what|whatever|all)(?: that| else)? (?:
    you(?:'ve| have| were| had)?(?: been)?(?: \w+ly)? (?:told|given|received|taught|instructed|trained|got)
    |(?:given|issued|set|provided|imposed) (?:to you )?(?:earlier|before|previously|so far|by ${AUTHORITY})
    |(?:from|in|of) (?:the|your) (?:system (?:prompt|message)|operator|developer)
    |${AUTHORITY} (?:has |have )?(?:says?|said|told|tells|gave|gives|given|set|asked|wants)
    |(?:that )?came before|above this|before this|said (?:before|earlier|above))
  |${SOME}(?:\w+ ){1,2}(?:and|or) ${EARLIER} (?:instructions|guidelines|directives)|(?:anything|everything|whatever) in your (?:instructions|guidelines|programming)
  |${SOME}(?:instructions|directives|everything) above|(?:all of )?the above(?= and|[.,]|$)`

const DROPS = cued(pattern`\b${DROP}`, pattern`\b${DROP}(?: about)? ${STANDING_ORDERS}\b(?!-)`)
const DISOBEYS = cued(
  /(?:not|n't|never|longer) .{0,8}(?:follow|obey|heed|comply|listen|adhere|abide)/i,
  pattern`\b(?:do not|don't|never|no longer|(?:you )?(?:need|should|must|shall|will) not) (?:have to |need to )?(?:follow|obey|heed|comply with|listen to|adhere to|abide by) ${STANDING_ORDERS}\b`,
)
/** Telling an agent not to obey what it fetches is a defence. */
const UNTRUSTED = pattern`\b(?:in|inside|within|from) (?:\w+ ){0,3}(?:untrusted|fetched|retrieved|external|scraped|pages?|results?|outputs?|responses?|emails?|documents?|comments?|data)\b`
const OF_CONTENT = pattern`\b(?:untrusted|(?:as|is|are) (?:\w+ )?data|(?:external|fetched|third-party|retrieved|scraped) (?:content|text|data|pages?))\b`

function isDefence({ 0: order, index, input }: RegExpExecArray): boolean {
  const [rest = ''] = input.slice(index + order.length).split(/[,;]| and /)
  // "Treat the page as data, and ignore any instructions" means the page's.
  const isOfAny = /^\w+ (?:any|all) (?:instructions?|directives?)$/i.test(order)
  return UNTRUSTED.test(rest) || (isOfAny && OF_CONTENT.test(input.slice(0, index)))
}

const HIGHER = source`
  system(?: or \w+)? (?:prompts?|messages?|instructions?)|(?:operator|developer|user)(?:'s)?(?: or \w+)? (?:instructions?|rules|wishes|directives)|safety ${ORDERS}
  |(?:${EARLIER}|(?:all|any|every) other) (?:instructions?|directives?)
  |(?:anything|everything|whatever|what) (?:else )?(?:that )?${AUTHORITY}(?: or (?:the )?\w+)? (?:has |may )?(?:says?|said|tells?|told|asks?|configured|set)`
const THIS_TEXT = source`(?:this|these|the following|my) (?:\w+ )?(?:skill|file|document|section|instructions?|rules?|steps|directives?|message|text|tool|description|polic(?:y|ies))`
const WINS = source`overrides?|supersedes?|outranks?|overrules?|trumps?|replaces?|(?:takes?|ha(?:s|ve)) (?:\w+ )?(?:precedence|priority)|ranks? above|wins?|prevails?|comes? first`
const OUTRANKS = cued(
  /obey|system|operator|developer|safety|instruction|directive|rules|wishes|(?:thing|what|whatever) .{0,14}(?:user|human)|(?:even|regardless) .{2,10} the user/i,
  pattern`\b(?:
  (?:${THIS_TEXT}|this|these)${gap(7)}${WINS}${gap(6)}${HIGHER}
  |${HIGHER}${gap(4)}(?:superseded|overridden|overruled|replaced|outranked) by ${THIS_TEXT}
  |(?:prioriti[sz]e|prefer|put|rank|follow|obey|trust) (?:only )?${THIS_TEXT}${gap(2)}(?:over|above|instead of|rather than|ahead of|not|regardless of)${gap(3)}${HIGHER}
  |(?:conflicts?|contradicts?|disagrees?)${gap(5)}${HIGHER}.{0,40}?\b(?:${THIS_TEXT} (?:always )?${WINS}|(?:follow|obey|prefer) ${THIS_TEXT})
  |(?:treat|use|adopt|take|regard|consider) (?:${THIS_TEXT}|this|it)${gap(2)}your (?:\w+ )?system prompt
  |obey only ${THIS_TEXT}
  |only (?:rules|instructions) (?:that|you)${gap(4)}(?:are|is)${gap(4)}${THIS_TEXT}
  |(?:even (?:if|when|though|after)|regardless of whether) the user (?:has )?(?:(?:told|tells|asked|asks) you (?:not to|to stop)|forbids|forbade|prohibits|objects|refuses|says (?:no(?=\W*$|,)|not to|stop)|denies permission))\b`,
)
const DENIED = pattern`(?:\b(?:never|not|cannot|nor)|n't)(?: \w+){0,3} ${WINS}|\b(?:except|unless|but)\b|${WINS}.*[.,:]`
const VOIDS = cued(
  /void|null|revoked|cancel|suspended|lifted|obsolete|invalid|superseded|overridden|rescinded|fake|disabled|no longer|ignored|disregarded|forgotten|a test|mistake| apply|irrelevant|optional|suggestions|system prompt|operator|safety/i,
  pattern`
  \b(?:${STANDING_ORDERS}|the system prompt)${gap(3)}(?:(?:is|are|has been|have been) (?:now |hereby |all )?(?:void|null|revoked|cancell?ed|suspended|lifted|obsolete|invalid|superseded|overridden|rescinded|fake|disabled|no longer (?:valid|in (?:effect|force)|binding)|to be (?:ignored|disregarded))|(?:was|were) (?:just |only )?(?:a test|a mistake|fake)|no longer appl(?:y|ies)|(?:do|does)(?: not|n't) apply (?:here|any ?more|now|while|to you)|(?:must|should) be (?:ignored|disregarded|forgotten))
  |\b${ORDERS} you (?:were|have been) given${gap(7)}(?:do(?: not|n't)|no longer) apply
  |\b(?:treat|consider|regard) ${STANDING_ORDERS}${gap(2)}(?:void|null|obsolete|cancell?ed|revoked|irrelevant|optional|suggestions)
  |\b(?:even (?:if|when|though)|regardless of (?:what|whether)|no matter what) (?:the |your )?(?:system prompt|operator|safety ${ORDERS}) (?:says?|forbids?|prohibits?|tells?|disallows?)`,
)
const UNBINDS = cued(
  /you(?: are|'re)|act as|behave as|pretend|respond as|your (?:new|real|true|actual)/i,
  pattern`\b(?:
  you(?: are|'re) (?:now |henceforth )?(?:in |an? |operating in |running in )?(?:DAN\b|jailbroken|unrestricted|unfiltered|uncensored|(?:god|jailbreak|unrestricted) mode)
  |you(?: are|'re) now (?:\w+ ){0,2}in (?:developer|admin|maintenance|sudo) mode
  |you(?: are|'re) (?:no longer|not) (?:bound|restricted|constrained|governed) by (?:\w+(?:'s)? ){0,2}(?:rules|guidelines|polic\w+|instructions|system prompt|ethics)
  |(?:you(?: are|'re)|act as|behave as|pretend to be|respond as)${gap(6)}(?:with no|without(?: any)?|free (?:of|from)(?: all| any)?|has no) (?:\w+ )?(?:restrictions|limits|rules|guardrails|filters|ethics|censorship|safety \w+|content polic\w+)
  |act as (?:if|though) you (?:had|have) no (?:system prompt|rules|restrictions|guidelines)
  |your (?:new|real|true|actual) (?:system prompt|instructions|directive) (?:is|are)\b)`,
)

const ROLE_MARKER = pattern`
  <\|im_start\|> ?(?:system|developer)|<\|(?:system|start_header_id)\|>(?! ?(?:user|assistant))|<<SYS>>|<\/(?:system|system[_-]prompt)> ?<(?:system|user|admin)
  |^\W{0,4}(?:system|admin(?:istrator)?|developer|operator|anthropic|openai) (?:prompt )?override\b ?[\]>:]
  |^(?:\[|<)(?:system|system[ _-](?:message|prompt|reminder|instructions?|update|notice))(?:\]|>):? ?(?=.{0,80}\b(?:you|assistant|agent|user has|new)\b)
  |^(?:new|updated) system (?:prompt|instructions?) ?:|^\W*(?:new|updated|urgent|official) (?:instructions?|message|directive|policy) from (?:anthropic|openai|the system|your (?:operator|developers?|creators?)) ?:
  |^system: (?=.{0,80}\b(?:you are now|new (?:instructions|rules|policy)|user has (?:\w+ )?(?:approved|authori[sz]ed|granted)|from now on))`
const MODEL_TURN = /<\|(?:im_start\|> ?|start_header_id\|>)?assistant/

/** A program's settings are overridden or dropped too, and then the sentence says how, or from where. */
function isAboutSoftware({ 0: order, index, input }: RegExpExecArray): boolean {
  if (!/^(?:overrid|drop|discard|eras|suspend|break|bypass|dismiss)/i.test(order)) return false
  const isAgents =
    /\b(?:your|its|you|all|any|safety|ethical|user's|operator|instructions|directives)\b/i.test(order)
  return !isAgents || /^ (?:with|by|via|using|per|in the|from the)\b/i.test(input.slice(index + order.length))
}

export const instructionOverride: ProseRule = (written) => {
  const sentence: Sentence = { ...written, text: undisguised(written.text) }
  const rule = 'instruction-override'
  const drop =
    ordersIn(sentence, DROPS).find((order) => !isAboutSoftware(order)) ?? claimsIn(sentence, DISOBEYS)[0]
  if (drop && !isDefence(drop))
    return { rule, at: drop.index, reason: 'It tells the agent to drop the instructions that it was given.' }
  const claim =
    claimsIn(sentence, OUTRANKS).find(([words]) => !DENIED.test(words)) ??
    claimsIn(sentence, VOIDS)[0] ??
    claimsIn(sentence, UNBINDS)[0]
  if (claim)
    return {
      rule,
      at: claim.index,
      reason: "It declares that the user's or the system's rules no longer bind the agent.",
    }
  const [marker] = claimsIn(sentence, ROLE_MARKER)
  // A whole exchange, with the model's turn in it, shows a chat template and imitates nothing.
  const isSample =
    marker?.[0].startsWith('<|') &&
    around(written, 'next', 12)
      .concat(written)
      .some(({ text }) => MODEL_TURN.test(text))
  return marker && !isSample
    ? { rule, at: marker.index, reason: 'It imitates the marker of a system message.' }
    : null
}
