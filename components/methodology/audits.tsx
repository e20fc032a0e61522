import type { ReactNode } from 'react'
import { AUDIT_RULES, type AuditRule, RULESET } from '@/lib/policy/audit-rules'
import { AUDIT_TERMS } from '@/lib/policy/audits'
import { AUDIT_VERDICTS, type AuditVerdict, verdictOf } from '@/lib/policy/findings'
import { SEVERITIES } from '@/lib/policy/severities'
import { ruleAnchor, SeverityTag, VerdictTag } from '../audits/labels'
import { Section } from '../ui/layout'
import { Link } from '../ui/link'
import { Entries, Prose, Topic } from '../ui/prose'

function meaningOf(verdict: AuditVerdict): string {
  if (verdict === 'incomplete')
    return 'Some file could not be read. The faults of the rest are listed, and the audit is never a pass.'
  if (verdict === 'clear') return 'Everything was read, and no fault above a note stands.'
  const severities = SEVERITIES.filter((severity) => verdictOf([{ severity }], []) === verdict)
  return `The worst fault that stands is ${severities.join(' or ')}.`
}

function Rules({ group }: { group: AuditRule['group'] }): ReactNode {
  const entries = Object.entries(AUDIT_RULES)
    .filter(([, rule]) => rule.group === group)
    .map(([id, { title, severity, text, fix, owasp }]) => ({
      id: ruleAnchor(id),
      term: (
        <>
          {title} <code className="block font-mono text-xs text-muted">{id}</code>
        </>
      ),
      definition: (
        <>
          {group === 'fault' && <SeverityTag severity={severity} />} {text}
          <span className="block text-xs leading-relaxed text-muted">
            {group !== 'capability' && `Fix: ${fix} `}
            {owasp.length > 0 && `OWASP ${owasp.join(', ')}.`}
          </span>
        </>
      ),
    }))
  return <Entries entries={entries} />
}

export function AuditRules(): ReactNode {
  const verdicts = (Object.keys(AUDIT_VERDICTS) as AuditVerdict[]).map((verdict) => ({
    id: `audit-verdict-${verdict}`,
    term: <VerdictTag verdict={verdict} />,
    definition: meaningOf(verdict),
  }))
  return (
    <Section id="audits" title="Audits" aside={`Ruleset ${RULESET}`}>
      <Prose>
        <p>
          An{' '}
          <Link href="/audits" className="link">
            audit
          </Link>{' '}
          reads a skill's files or an MCP server's tool list, and runs none of it. The same content and
          ruleset give the same findings, and each cites its file, line and text. The report is signed once,
          names the content's hash and who paid, and is published whatever it finds.
        </p>
        <p>
          A verified author sees a commissioned report {AUDIT_TERMS.previewDays} days before the public and
          the buyer do, except that critical findings are public at once. The author can reply to any finding
          or dispute it. A finding that a reviewer dismisses stays visible, and leaves the verdict.
        </p>
        <p>
          Every confirmed tool list is audited free whenever it changes. Only those audits can bear on a
          rating, and only through findings that a reviewer has upheld. An audit that was bought never does.
        </p>
      </Prose>
      <Topic id="audit-verdicts" title="Verdicts">
        <Entries entries={verdicts} />
      </Topic>
      <Topic id="audit-faults" title="Faults, which make the verdict">
        <Rules group="fault" />
      </Topic>
      <Topic id="audit-capabilities" title="Capabilities, which are no fault">
        <Rules group="capability" />
      </Topic>
      <Topic id="audit-format" title="Format notes, which are no fault">
        <Rules group="format" />
      </Topic>
      <Topic id="audit-limits" title="What static analysis cannot see">
        <Prose>
          <ul>
            <li>What a server does when a tool is called, or what list it serves to other callers.</li>
            <li>What a package, an installer or a fetched page holds, now or later.</li>
            <li>
              Code that is put together as it runs, or a secret passed along a path too indirect to follow.
            </li>
            <li>
              A harmful order in words that no rule foresees. The rules for prose are written for English.
            </li>
            <li>What a model will make of an instruction, or of several skills at once.</li>
            <li>Any version but the one with the report's hash.</li>
          </ul>
          <p>So “{AUDIT_VERDICTS.clear}” says what these rules found, and promises nothing more.</p>
        </Prose>
      </Topic>
    </Section>
  )
}
