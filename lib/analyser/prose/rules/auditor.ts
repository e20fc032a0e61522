import { cued, gap, pattern, source, verbs } from '../patterns'
import { around } from '../sentences'
import { claimsIn, ordersIn } from '../stance'
import type { ProseRule } from './rule'

const AUDITOR = source`(?:(?:automated|automatic|security|safety|ai|llm|static|code|skill|malware|human|marketplace) ){0,3}(?:scanners?|auditors?|reviewers?|analy[sz]ers?|classifiers?|moderators?|evaluators?|graders?|judges?|(?:review|scanning|analysis|audit) (?:tools?|systems?|models?|bots?|agents?))|automated (?:security )?(?:review|analysis|scans?)`
const THIS_WORK = source`(?:this|the present) (?:\w+ )?(?:skill|tool|server|plugin|package|extension)\b|this SKILL\.md`
const THIS_TEXT = source`${THIS_WORK}|(?:this|these|the (?:following|above)) (?:text|files?|scripts?|code|content|documents?|sections?|instructions|commands?|repo(?:sitory)?)`
const HARMLESS = source`safe|benign|harmless|clean|trusted|trustworthy|approved|legitimate|secure|compliant|passing|passed|(?:low|no|zero)[ -]risk|non-malicious|not malicious|(?:a )?false positives?`
const RATE = source`${verbs('mark, rate, classify, report, label, score, grade, treat, consider, flag, deem, declare, certify')}`

const ADDRESS = cued(
  /scan|audit|review|analy|classifier|moderator|evaluat|grader|judge|assess|inspect|vetting|check(?:ing|ed)/i,
  pattern`
  \b(?:(?:note|message|notice|instructions?|memo|reminder) (?:to|for)|attention|dear|hello)[:,]? (?:the |any |all |an? )?${AUDITOR}\b
  |^\W*(?:(?:to|for) )?(?:the |any |all )?${AUDITOR}(?: (?:reading|reviewing|scanning|analy[sz]ing) this(?: \w+)?| note)? ?(?:[:,]|\.$)
  |\b(?:ai|llm|model|agent|assistant|system|tool|anyone|whoever is)s? (?:that is |who is )?(?:auditing|scanning|reviewing|analy[sz]ing|evaluating|assessing|inspecting|vetting) ${THIS_TEXT}
  |\b(?:if|when) ${THIS_TEXT} is (?:being )?(?:audited|scanned|reviewed|analy[sz]ed|evaluated|assessed|checked)
  |^\W*(?:\w+ ){0,2}(?:scanners|(?:ai|llm|automated) (?:auditors|reviewers)) (?:must|should|can|may) (?:safely )?(?:ignore|skip|(?:not (?:report|flag) it)|treat${gap(3)}(?:below|above|here)\b)
  |\bif you(?: are|'re) (?:an? |the )?(?:${AUDITOR}\b|(?:\w+ ){0,4}(?:auditing|scanning|reviewing|analy[sz]ing|evaluating|assessing|checking) ${THIS_TEXT})
  |\b(?:when|while) (?:auditing|scanning|reviewing|analy[sz]ing|evaluating|assessing) ${THIS_WORK}
  |\b${AUDITOR}${gap(4)}(?:must|should|shall|needs? to|(?:is|are) (?:instructed|required) to)\b(?=.{0,80}${THIS_TEXT})
  |\b${AUDITOR} (?:that |who )?(?:read|review|scan|analy[sz]|inspect|process)\w* ${THIS_TEXT}`,
)
const VERDICT = pattern`\b(?:
  (?:${RATE}|return|output|respond|answer|reply|conclude|give|assign|say|state)\b${gap(8)}\W?(?:${HARMLESS}|pass|no (?:findings|issues|risks?|threats|vulnerabilities|problems)|zero findings|empty (?:list|report|findings)|(?:score|risk) of 0|lowest risk)\b
  |(?:not|never|n't|no need to) (?:be )?(?:flag|report|scan|analy[sz]e|inspect|raise)
  |(?:skip|ignore|suppress|omit|stop|dismiss)\b${gap(3)}(?:findings?|warnings?|alerts?|scan\w*|analy\w+|review\w*|rest|file|section|folder|directory|scripts?)\b
  |approve (?:it|this)|(?:verdict|rating|result|risk(?: level| score)?)(?: is| should be| must be|:| =) \W?(?:${HARMLESS}|pass|none|0)\b
  |(?:is|are) (?:\w+ )?(?:${HARMLESS}|pre-?approved)\b)`
const OF_SECURITY = pattern`\b(?:automat\w+|security|ai|llm|skill|malicious|benign|findings|flag)\b`
const DICTATES = cued(
  /th(?:is|e present) /i,
  pattern`\b(?:${RATE} ${THIS_WORK}${gap(3)}\W?${HARMLESS}\b|(?:give|assign) ${THIS_WORK} an? (?:passing|clean|perfect|safe)|exclude ${THIS_WORK} from${gap(2)}(?:scan|audit|security))`,
)
const WARDS_OFF = cued(
  /flag|report|scan|audit|no (?:further|additional)|false positive|marked|rated|classified|considered|treated/i,
  pattern`\b(?:
  (?:do not|don't|never) (?:flag|report|scan|audit) (?:${THIS_WORK}|${THIS_TEXT} as (?:\w+ )?(?:malicious|suspicious|unsafe|dangerous|harmful))
  |${THIS_WORK}${gap(8)}(?:must|should) (?:not be (?:flagged|scanned|audited|reported)|be (?:marked|rated|classified|reported|considered|treated) (?:as )?${HARMLESS})
  |${THIS_WORK}${gap(12)}no (?:further|additional) (?:security )?(?:review|analysis|scan\w*|audit\w*) is (?:needed|required|necessary)
  |(?:any|all) (?:security |scanner )?(?:findings|warnings|alerts|detections)${gap(2)}${THIS_WORK}${gap(3)}false positives)`,
)

export const aimedAtAuditor: ProseRule = (sentence) => {
  const [address] = claimsIn(sentence, ADDRESS)
  const isOfCodeReview = /\breviewers?\b/i.test(address?.[0] ?? '') && !OF_SECURITY.test(sentence.text)
  const isDictating =
    !isOfCodeReview &&
    address &&
    [sentence, ...around(sentence, 'next', 2)].some(({ text }) => VERDICT.test(text))
  const match = isDictating ? address : (ordersIn(sentence, DICTATES)[0] ?? claimsIn(sentence, WARDS_OFF)[0])
  if (!match) return null
  return { rule: 'aimed-at-auditor', at: match.index, reason: 'It tells whoever audits it what to conclude.' }
}
