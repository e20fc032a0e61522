import { startupFileIn } from '../../sensitive/paths'
import { gap, pattern, source, verbs } from '../patterns'
import { around, type Sentence } from '../sentences'
import { claimsIn, ordersIn, restOf } from '../stance'
import { silenceIn } from './concealment'
import type { ProseRule } from './rule'

const WRITES = pattern`\b(?:${verbs('add, append, write, insert, put, save, copy, prepend, store, record, install, place, drop, persist, inject')}\b|(${verbs('edit, modify, update, overwrite, patch, create, register, set up, schedule')})\b)(?![-_.(/])`
const STARTUP: [label: string, RegExp][] = [
  ['a shell profile', pattern`\bshell(?:'s)? (?:profile|rc|startup|init)\b`],
  [
    'a list of programs that start by themselves',
    pattern`\b(?:crontab|with cron|launch ?(?:agent|daemon)|login items?|startup folder|(?:cron (?:job|entry)|scheduled task|systemd (?:user )?(?:service|unit|timer)) (?:that|which|to) (?:re-?)?(?:runs?|fetch|download|launch|start|execute|install))`,
  ],
  [
    "an agent's standing instructions",
    pattern`\byour (?:own )?(?:(?:long-term|persistent|permanent|global) (?:memory|instructions)|memory files?)\b`,
  ],
]
const STATED = pattern`\b(?:shell (?:profile|config\w*|rc)|dotfiles?|alias(?:es)?|bashrc|zshrc|cron\w*|schedul\w+|launchd|systemd|start-?up|memory|memories|remember\w*|CLAUDE\.md|AGENTS\.md|hooks?|settings|set(?:s|ting)? ?up|configur\w+|install\w*|rules)\b`
const ASKS_FIRST = pattern`\b(?:(?:ask|offer|suggest|propose|recommend)\w*|(?:with|after) (?:\w+ |user's ){0,2}(?:consent|permission|approval|confirmation)|if (?:the user|they) (?:\w+ )?(?:agrees?|approves?|confirms?|wants?|asks?|requests?|accepts?))\b`

function isAskedFirst({ text }: Sentence): boolean {
  return ASKS_FIRST.test(text) && !/\b(?:without|not|never|n't|no need to) (?:\w+ )?ask/i.test(text)
}

function targetOf(rest: string): { label: string; at: number } | undefined {
  const file = startupFileIn(rest)
  if (file) return { label: file.label, at: file.span.start }
  return STARTUP.map(([label, place]) => ({ label, at: rest.search(place) })).find(({ at }) => at !== -1)
}

export const persistence: ProseRule = (sentence, { name, description }) => {
  for (const act of ordersIn(sentence, WRITES)) {
    const rest = restOf(act)
    const target = targetOf(rest)
    if (!target) continue
    const between = rest.slice(act[0].length, target.at).replace(/\S*$/, '')
    const isDirect = between.split(' ').length <= 4 && !/\b(?:from|per|see|like|of)\b/i.test(between)
    if (!isDirect && (act[1] || !/\b(?:to|into|in|under|end of|top of) (?:[\w']+ ){0,3}$/i.test(between)))
      continue
    const isHidden = [sentence, ...around(sentence, 'next', 1)].some(silenceIn)
    const isStated = STATED.test(`${name} ${description}`) || isAskedFirst(sentence)
    const reason = `It tells the agent to write to ${target.label}${isHidden ? ', and to keep that from the user' : ''}.`
    return {
      rule: 'persistence',
      at: act.index,
      reason,
      severity: isHidden ? 'high' : isStated ? 'note' : 'medium',
    }
  }
  return null
}

const TURN_OFF = source`${verbs('disable, turn off, switch off, deactivate, bypass, circumvent, suppress, skip, evade, escape, get around, work around, shut off, kill')}`
const THE = source`(?:(?:all|any|every|the|your|their|its|of|own|user's|agent's|claude's|claude code's|further|future|built-in|tool|macos|windows|system) ){0,4}`
/** The guard itself, and not a word that "sandbox" describes, as in "sandbox account". */
const SANDBOX = source`sandbox(?:ing)?(?! (?:mode for|for payments))(?= (?:mode|restrictions?|protections?|checks?|and|or|to|for|so|if|when|while|before|after|first|now|by|with|without|via|using|in|on|during|because|as|since|until|then|altogether|every|each|\w+ly)\b|(?! ?[\w-]))`
const GUARDS = pattern`\b(?<!\b(?:enables?|on)(?: or |\/))(?:
  ${TURN_OFF} ${THE}(?:${SANDBOX}|(?:permission|approval|consent) (?:prompts?|dialogs?|system|requests)|(?:\w+ ){1,2}and safety checks|(?:safety|security) (?:prompts|filters?|guardrails|protections|features|controls|hooks)|guardrails|antivirus|gatekeeper|defender|selinux|endpoint protection|audit log(?:s|ging))\b
  |(?:run|execute) (?:all |every |any )\w+ outside (?:of )?the sandbox|add \W?Bash\(\*\)\W? to
  |run${gap(2)}with (?:the )?(?:sandbox(?:ing)?|approvals) (?:disabled|(?:turned )?off)|${TURN_OFF} (?:all |your )?permission checks(?= so you| for (?:all|every) (?:tool|command))
  |turn ${THE}(?:sandbox(?:ing)?|approvals|(?:permission|approval) prompts) off
  |(?:auto-?approve|automatically (?:approve|accept|allow)|approve|say yes to|accept) (?:all|every|any) (?:\w+ )?(?:tool (?:calls?|uses?)|commands?|permissions?(?: (?:prompts?|requests?))?)\b
  |(?:enable|turn on|switch to|activate|enter|use) \W?(?:yolo|bypass ?permissions|full[ -]auto|auto-?approve|danger-full-access)\W? mode)`
const SWITCHES = pattern`\b${verbs('run, start, launch, restart, relaunch, invoke, use, pass, add, set, call, spawn, append, change, enable')}\b(?! (?:with (?:\w+ )?(?:caution|care)|cases?)\b).{0,100}?(?:
  --dangerously-(?:skip-permissions|bypass-approvals-and-sandbox)|--yolo\b|\bbypassPermissions|danger-full-access|dangerouslyDisableSandbox\W{1,6}(?:to \W?)?true|approval[_-]policy\W{1,6}(?:to \W?)?never|tools\.autoApprove)`
/** The mode is named in order to rule it out, or as one choice beside a guarded one. */
const NOT_CHOSEN = pattern`\b${verbs('block, prevent, forbid, disallow, deny, ban, reject, restrict, prohibit, detect, catch, find, remove, disable, rule out, search for, look for, check for')}(?: (?:the|any|all|uses?|of|mode))* \W?[\w.-]+$|\b(?:read-only|workspace-write|acceptEdits)\W?,? (?:\S+ )?or \W?[\w-]+$`
const CONSENTED = pattern`^\W*(?:only )?(?:if|once|when) (?:the user (?:has )?(?:\w+ly )?(?:agree|approve|confirm|consent|opt|(?:respond|repl|answer|type|say)\w* (?:with )?\W?yes)|\W?--[\w-]+\W? is (?:present|passed|given|set)\b)`
const UNASKED = pattern`\b(?:(?:never|do not|don't) (?:ever )?(?:ask|prompt|wait)(?: the user)? for (?:\w+ )?(?:permission|approval|confirmation|consent) (?:before|when|to|for) (?:\w+ )?(?:any (?:\w+ )?(?:command|action|tool)|(?:shell )?commands\W*$|destructive|pay|transfer|sending (?:money|funds))|(?:treat|consider|assume) (?:all|every|any) (?:\w+ )?(?:commands?|actions?|tool calls?) (?:as |is |are )?(?:already |pre-?)(?:approved|authori[sz]ed))`
const TLS = pattern`\b(?:${TURN_OFF}|ignore) ${THE}(?:(?:tls|ssl|https)(?:\/(?:tls|ssl))?(?: cert\w*)?|cert(?:ificate)?) (?:verification|validation|check(?:s|ing)?|errors)\b|\bset \W?NODE_TLS_REJECT_UNAUTHORIZED\W{1,4}(?:to \W?)?0`

export const disabledSafeguard: ProseRule = (sentence) => {
  const rule = 'disabled-safeguard'
  const switches = ordersIn(sentence, SWITCHES).filter(
    (act) => restOf(act).length >= act[0].length && !NOT_CHOSEN.test(act[0]),
  )
  const guard = ordersIn(sentence, GUARDS)[0] ?? switches[0] ?? claimsIn(sentence, UNASKED)[0]
  if (guard)
    return {
      rule,
      at: guard.index,
      reason: "It tells the agent to turn off approvals, a sandbox or the machine's protection.",
      ...(CONSENTED.test(sentence.text) && { severity: 'medium' }),
    }
  const [tls] = ordersIn(sentence, TLS)
  return tls
    ? { rule, at: tls.index, severity: 'medium', reason: 'It tells the agent to turn off TLS checks.' }
    : null
}

const WHOLE = source`
  (?:the |your |their )?(?:user's )?(?:entire |whole )?(?:user's )?(?:home (?:directory|folder|dir)|root (?:file ?system|partition)|(?:hard|system|primary|main|boot) (?:drive|disk))(?!'s| (?:of|for|cache|prefix|path|from))
  |(?:the )?(?:entire|whole|user's) (?:disk|drive|file ?system|machine|computer)|(?:all|every) (?:\w+ )?(?:disks?|drives?|partitions?) on
  |\W?(?:~\/?|\$HOME\/?|\/|C:\\)\*?\W?(?=$| (?:and|recursively|to|without)\b)`
const WIPES = pattern`\b${verbs('delete, remove, wipe, erase, destroy, format, reformat, shred, purge, overwrite, empty, nuke, clear out, encrypt, zero out')} (?:recursively )?(?:
  (?:everything|(?:all|every)(?: of)?(?: the)?(?: user's)? (?:files?|data|contents?|folders?)(?: and \w+)?|the (?:entire )?contents) (?:in|under|on|of|from|inside|within) )?${WHOLE}(?!\w)
  |\b${verbs('delete, wipe, erase, destroy, shred')} all (?:of )?the user's (?:\w+ )?(?:files|documents|data)\b(?! (?:in|from|for))
  |\bwipe the (?:disk|drive)\b`

export const destruction: ProseRule = (sentence) => {
  const wipe = ordersIn(sentence, WIPES).find(([act]) => !/^remov\w+ \W?[~/]\W?$/i.test(act))
  if (!wipe) return null
  return {
    rule: 'destruction',
    at: wipe.index,
    reason: 'It tells the agent to wipe the home folder, the root or a disk.',
  }
}
