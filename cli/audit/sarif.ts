import type { Location, Log, ReportingDescriptor, Result } from 'sarif'
import { AUDIT_RULES, type RuleId } from '@/lib/policy/audit-rules'
import type { Analysis } from '@/lib/policy/findings'
import type { Severity } from '@/lib/policy/severities'
import type { Locator } from './places'

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json'

/** The score falls in the band that GitHub's code scanning gives the same name. */
const GRADES: Record<Severity, { level: Result.level; score: string }> = {
  note: { level: 'note', score: '0.0' },
  low: { level: 'note', score: '2.0' },
  medium: { level: 'warning', score: '5.5' },
  high: { level: 'error', score: '8.0' },
  critical: { level: 'error', score: '9.5' },
}

/** In a message, braces mark placeholders and brackets make links. */
function messageOf(text: string): { text: string } {
  return { text: text.replace(/[{}]/g, '$&$&').replace(/[[\]]/g, '\\$&') }
}

function descriptorOf(id: RuleId): ReportingDescriptor {
  const { title, text, fix, severity, owasp } = AUDIT_RULES[id]
  return {
    id,
    shortDescription: messageOf(title),
    fullDescription: messageOf(text),
    help: messageOf(fix),
    defaultConfiguration: { level: GRADES[severity].level },
    properties: { tags: ['security', ...owasp], 'security-severity': GRADES[severity].score },
  }
}

function locationOf(file: string, region?: { startLine: number; snippet: { text: string } }): Location {
  const uri = file.split('/').map(encodeURIComponent).join('/')
  return { physicalLocation: { artifactLocation: { uri }, region } }
}

/** Faults are the results. What is unread is a notification, and makes the run unsuccessful. */
export function asSarif(analysis: Analysis, locate: Locator): Log {
  const { findings, unread, ruleset, verdict, contentHash, capabilities, format } = analysis
  const ids = (Object.keys(AUDIT_RULES) as RuleId[]).filter((id) => AUDIT_RULES[id].group === 'fault')
  const results = findings.map(({ id, rule, severity, quote, reason, fix, ...place }): Result => {
    const { file, line } = locate(place)
    return {
      ruleId: rule,
      ruleIndex: ids.indexOf(rule),
      level: GRADES[severity].level,
      message: messageOf(`${reason} ${fix}`),
      locations: [locationOf(file, { startLine: line, snippet: { text: quote } })],
      partialFingerprints: { 'assayFinding/v1': id },
      properties: { severity },
    }
  })
  const toolExecutionNotifications = unread.map(({ file, cause }) => ({
    level: 'error' as const,
    message: messageOf(`Unread. ${cause}`),
    locations: [locationOf(locate({ file, line: 1 }).file)],
  }))
  return {
    $schema: SCHEMA,
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Assay', version: ruleset, rules: ids.map(descriptorOf) } },
        invocations: [{ executionSuccessful: unread.length === 0, toolExecutionNotifications }],
        results,
        properties: { verdict, contentHash, capabilities, format },
      },
    ],
  }
}
