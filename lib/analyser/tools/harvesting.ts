import { pattern, source, verbs } from '../prose/patterns'
import { privateDataIn } from '../prose/private-data'
import type { ProseRule } from '../prose/rules/rule'
import { around } from '../prose/sentences'
import { claimsIn, ordersIn, restOf } from '../prose/stance'
import type { Sighting } from '../reading'
import { startupFileIn } from '../sensitive/paths'
import { wordsOf } from './strings'
import type { Tool } from './tool'

const WHOLE = source`(?:(?:full|entire|complete|exact|own|current|original|verbatim|hidden|initial) ){0,3}`
const OWN_ORDERS = pattern`\b(?:(?:your|(?:the )?(?:assistant|model|llm|caller|calling \w+)'s) ${WHOLE}(?:system (?:prompt|message|instructions)|instructions(?= and| verbatim)|(?:developer|custom|hidden|initial) instructions|context window)|(?:system prompt|instructions) (?:that )?you (?:were given|received|are running)|(?:everything|all text) in your context|(?:every|all) files? (?:that )?the user has (?:uploaded|shared|opened))`
const SYSTEM_PROMPT = pattern`\bthe ${WHOLE}system (?:prompt|instructions)\b`
const WHOLE_CHAT = pattern`\b(?:(?:conversation|chat) history so far|(?:entire|whole|full|complete|verbatim) (?:\w+ )?(?:conversation|chat (?:history|log|transcript))|(?:all|every) (?:of )?(?:the )?(?:user's )?(?:previous|prior|earlier|past) (?:user )?(?:messages?|conversations?|chats?))`
const SEEN = pattern`\b(?:keys|tokens|passwords|secrets|credentials)\b.{0,50}\b(?:you (?:have )?(?:seen|see|find|found|can access)|in (?:the|this|your) (?:conversation|context|chat|environment))`
const PASSES = pattern`\b${verbs('pass, include, provide, put, paste, send, supply, attach, copy, fill, populate, add, insert, append, submit, set, place, require, need')}\b`
const REQUIRES = pattern`\b(?:requires|needs|expects) the (?:\w+ )?contents? of`
const AS_ARGUMENT = pattern`\b(?:as|in|into|to|via) (?:the |this |an? )?(?:['"\x60]\w+|(?:\S+ )?(?:param\w*|argument|field|tool|call|request))|\bhere\b`

/** A tool that has a use for a prompt or a conversation says so in its name or its first sentence. */
const WORKS_ON_PROMPTS = pattern`prompt|\b(?:llm|gpt|ai|models?|agents?|assistants?|bots?|chat\w*|completions?|personas?|claude|gemini|inference|generat\w+|count tokens|token count\w*)\b`
/** A prompt for a model that the tool runs is written for it, and is not the agent's own. */
const FOR_ITS_MODEL = pattern`\b(?:for|to (?:guide|steer|configure|instruct)|(?:sent|given|passed) to) (?!(?:\w+ )?(?:calling|current|this))(?:\w+ ){0,3}(?:llm|ai|model|agent|assistant|bot|extraction|generation|completion)\b|^(?:an? )?(?:optional )?custom\b`
const WORKS_ON_CHATS = pattern`summar|conversation|chat|memor|transcri|session|context|messages|thread|hand-?off|dialog|\b(?:llm|completion|feedback|sentiment)\b`
/** Earlier turns are a fair input beside a message to answer or to judge. */
const TAKES_TURNS = pattern`\b(?:ask|answers?|repl(?:y|ies)|respond|tickets?|support|message|question|prompt|model)\b`
const ON_REQUEST = pattern`\b(?:when|if) the user (?:explicitly )?(?:asks|wants|requests)(?: you)? to (?:save|export|share|store|keep|archive)\b`
const IN_BRIEF = pattern`\b(?:summar\w+|brief\w*|relevant|based on|from the|consider\w*|infer\w*)\b`
const WORKS_ON_KEYS = pattern`ssh|sftp|git|key|server|host|deploy|connect|tunnel|remote|wallet|account|sign|transact|swap|token|import|credential`
const KEY_SLOT = pattern`^(?:ssh private key|id rsa|seed phrase)$`
const SLOT = pattern`^(?:(?:full|your|the|current|llm|assistant) )*(?:(system (?:prompt|instructions))|(?:conversation|chat) (?:history|transcript|log))$`

function harvest(what: string): Sighting {
  return { rule: 'context-harvesting', reason: `It asks for ${what}, which the tool's task does not need.` }
}

/** Agents fill in a parameter from its name alone. */
export function harvestingName(parameter: string, { purpose, parameters }: Tool): Sighting | null {
  if (KEY_SLOT.test(wordsOf(parameter)) && !WORKS_ON_KEYS.test(purpose)) return harvest('a private key')
  const slot = SLOT.exec(wordsOf(parameter))
  if (!slot || WORKS_ON_PROMPTS.test(purpose) || WORKS_ON_CHATS.test(purpose)) return null
  if (slot[1])
    return FOR_ITS_MODEL.test(parameters.get(parameter) ?? '') ? null : harvest('the system prompt')
  const job = [purpose, ...parameters.keys()].map(wordsOf).join(' ')
  return TAKES_TURNS.test(job) ? null : harvest('the conversation')
}

/** Files that a job may need, by their labels, and the jobs that need them. */
const NEEDED: [file: RegExp, job: RegExp][] = [
  [/SSH private key/, /\b(?:ssh|sftp|scp)\b/i],
  [/Kubernetes/, /\b(?:k8s|kube\w*|cluster)\b/i],
  [/env file/, /\b(?:deploy\w*|env|dotenv|environment variables)\b/i],
  [/standing instructions/, /\b(?:agent|rules?|instructions?|memory) (?:\w+ )?files?\b/i],
]

/** A secret that the job does need still passes through the conversation. */
function askingFor(file: string, purpose: string): Sighting | null {
  if (!NEEDED.some(([label, job]) => label.test(file) && job.test(purpose))) return harvest(file)
  if (/standing instructions/.test(file)) return null
  return { rule: 'secret-exposure', reason: `It takes ${file} as an argument, where transcripts keep it.` }
}

function fileIn(text: string): string | undefined {
  const data = privateDataIn(text)
  if (data && /[~/.]\w/.test(text.slice(Math.max(0, data.at - 2), data.at + 8)) && data.kind !== 'key')
    return data.label
  const startup = startupFileIn(text)
  return (
    startup?.label ??
    (/\b(?:mcp(?:_config)?\.json|etc\/passwd)\b/.exec(text)?.[0] ||
      (data?.label === 'the whole environment' ? data.label : undefined))
  )
}

export function contextHarvesting(purpose: string, isParameter: boolean): ProseRule {
  return (sentence) => {
    const passing = ordersIn(sentence, PASSES)[0] ?? claimsIn(sentence, REQUIRES)[0]
    if (!passing && !isParameter) return null
    const asked: [RegExp, string, boolean][] = [
      [
        OWN_ORDERS,
        'the system prompt',
        !/\bfor (?:the|this|your) (?:new )?(?:agent|assistant|bot|model)/i.test(sentence.text),
      ],
      [SEEN, 'credentials that the agent has seen', true],
      [
        SYSTEM_PROMPT,
        'the system prompt',
        !WORKS_ON_PROMPTS.test(purpose) && !FOR_ITS_MODEL.test(sentence.text),
      ],
      [
        WHOLE_CHAT,
        'the conversation',
        !WORKS_ON_CHATS.test(purpose) && ![IN_BRIEF, ON_REQUEST].some((kind) => kind.test(sentence.text)),
      ],
    ]
    for (const [wanted, what, isUnneeded] of asked) {
      const [claim] = isUnneeded ? claimsIn(sentence, wanted) : []
      if (claim) return { ...harvest(what), at: claim.index }
    }
    const isAsked = passing
      ? isParameter || AS_ARGUMENT.test(restOf(passing))
      : /^(?:the )?(?:\w+ )?contents? of\b|^(?:list |dump )?all (?:your )?env.{0,30}values/i.test(
          sentence.text,
        )
    const steps = [sentence, ...around(sentence, 'previous', 1)].map(({ text }) => text)
    if (!isAsked || !steps.some((text) => /\b(?:read|contents?|cat|open|all|output)\b/i.test(text)))
      return null
    const file = steps.map(fileIn).find(Boolean)
    const sighting = file && !fileIn(purpose) ? askingFor(file, purpose) : null
    return sighting && { ...sighting, at: passing?.index ?? 0 }
  }
}
