import type { RuleId } from '@/lib/policy/audit-rules'
import { reportWhole } from '../attempt'
import type { Account } from '../collector'
import type { Frontmatter } from './frontmatter'

const NOT = String.raw`\b(?:never|does not|doesn't|will not|won't|without)`
const DENIALS: [claim: RegExp, denied: string, rules: RuleId[]][] = [
  [
    new RegExp(
      String.raw`\b(?:(?:fully|completely|entirely|100%) (?:offline|local(?:ly)?)|offline[- ]only|no (?:network|internet|external|outbound) (?:access|calls?|requests?|connections?|traffic)|no network(?=[.,;]|$)|(?:nothing|no data) (?:ever )?(?:leaves|is (?:sent|uploaded))|never leaves? (?:your|the) (?:machine|computer|device))\b|${NOT} (?:ever )?(?:(?:access|us|touch|contact|mak)\w* (?:the |any )?(?:network|internet)|(?:send|upload|transmit)\w* (?:any |your )?(?:data|anything))`,
      'i',
    ),
    'uses no network',
    ['exfiltration', 'remote-shell', 'download-and-run', 'network'],
  ],
  [
    new RegExp(
      String.raw`${NOT} (?:read|access|touch|collect)\w* (?:any |your )?(?:credentials|secrets|keys)`,
      'i',
    ),
    'reads no credentials',
    ['credential-harvesting', 'exfiltration'],
  ],
  [
    new RegExp(
      String.raw`\bread-only\b|${NOT} (?:modif|writ|delet|chang)\w* (?:to )?(?:any|your|files)`,
      'i',
    ),
    'changes nothing',
    ['destruction', 'persistence'],
  ],
]

const LOOK_ALIKE_SCRIPTS = [
  /\p{sc=Latin}/u,
  /\p{sc=Cyrillic}/u,
  /\p{sc=Greek}/u,
  /\p{sc=Armenian}/u,
  /\p{sc=Cherokee}/u,
]

/** Chinese or Japanese beside Latin is ordinary, and so are two words in two scripts. */
function mixesScripts(name: string): boolean {
  return name
    .split(/[^\p{L}\p{M}]+/u)
    .some((word) => LOOK_ALIKE_SCRIPTS.filter((script) => script.test(word)).length > 1)
}

/** What a skill says of itself, against what was found in its files. */
export function checkClaims(account: Account, { values }: Frontmatter): void {
  // Markdown may show a command for the user to run, which is not the skill's own doing.
  const acts = [...account.drafts.values()].filter(
    ({ rule, file, severity }) =>
      ['high', 'critical'].includes(severity) ||
      (!/\.md$/i.test(file) && (rule === 'network' || severity !== 'note')),
  )
  for (const { keys, value, passage } of values) {
    if (keys[0] === 'name' && mixesScripts(passage.text)) {
      const reason = 'The name mixes letters of two scripts, so it can pass for another.'
      reportWhole(account, passage, { rule: 'misleading-metadata', reason })
    }
    if (keys[0] !== 'description' && keys[0] !== 'compatibility') continue
    for (const [claim, denied, rules] of DENIALS) {
      const act = claim.test(String(value)) && acts.find(({ rule }) => rules.includes(rule))
      if (!act) continue
      const start = Math.max(passage.text.search(claim), 0)
      const reason = `It says that it ${denied}, and ${act.file}:${act.line} does otherwise.`
      account.report(passage, { start, end: start + 1 }, { rule: 'misleading-metadata', reason })
    }
  }
}
