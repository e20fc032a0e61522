import type { ReactNode } from 'react'
import type { AuditView, FindingView } from '@/lib/audits/views/view'
import { groupBy } from '@/lib/core/collections'
import { auditPath, casePath } from '@/lib/core/paths'
import { formatCount } from '@/lib/core/text'
import { formatDay } from '@/lib/core/time'
import { AUDIT_RULES } from '@/lib/policy/audit-rules'
import { REVIEWED_SEVERITIES } from '@/lib/policy/cases'
import { RulingForm } from '../findings/ruling-form'
import { AnswerLinks, ProceedingsNote } from '../replies/proceedings'
import { Code, Section } from '../ui/layout'
import { Link } from '../ui/link'
import { RuleLink, SeverityTag } from './labels'
import { type Origin, Place } from './source'

/** With more faults than this, the list opens with an index by rule. */
const UNINDEXED = 6

interface Props {
  audit: AuditView
  origin: Origin
  mayRule: boolean
}

/** The fragment of a finding's address, with its `#`. */
function fragmentOf(auditId: number, { id }: FindingView): string {
  return auditPath(auditId, id).slice(auditPath(auditId).length)
}

function Review({ ruling }: { ruling: NonNullable<FindingView['ruling']> }): ReactNode {
  const isUpheld = ruling.outcome === 'upheld'
  return (
    <p className="text-xs leading-relaxed whitespace-pre-line text-muted">
      <strong className={`font-semibold ${isUpheld ? 'text-failing' : 'text-reliable'}`}>
        {isUpheld ? 'Upheld' : 'Dismissed'}
      </strong>{' '}
      by {ruling.reviewer} on {formatDay(ruling.at)}
      {ruling.caseId !== null && (
        <>
          , in{' '}
          <Link href={casePath(ruling.caseId)} className="link">
            case {ruling.caseId}
          </Link>
        </>
      )}
      {isUpheld ? '' : ', and left out of the verdict'}: <span className="text-ink">{ruling.reasons}</span>
    </p>
  )
}

function Fault({ fault, audit, origin, mayRule }: Props & { fault: FindingView }): ReactNode {
  const { id, rule, severity, quote, reason, fix, ruling, proceedings } = fault
  const fragment = fragmentOf(audit.id, fault)
  const awaitsReview = REVIEWED_SEVERITIES.includes(severity) && !ruling
  const isDismissed = ruling?.outcome === 'dismissed'
  return (
    <li
      id={fragment.slice(1)}
      className="grid gap-x-6 gap-y-2 border-b border-rule py-3 text-sm wrap-anywhere target:bg-accent/10 md:grid-cols-[15rem_minmax(0,1fr)]"
    >
      <div className="space-y-1">
        <h3 className="font-medium">
          <SeverityTag severity={severity} />{' '}
          <span className={isDismissed ? 'text-muted line-through' : ''}>
            <RuleLink rule={rule} />
          </span>
        </h3>
        <p>
          <Place of={fault} origin={origin} />
        </p>
        <p className="flex gap-x-3 text-xs">
          <a href={fragment} aria-label={`Link to finding ${id}`} className="term font-mono text-muted">
            #{id}
          </a>
          <AnswerLinks of={proceedings} about={`finding ${id}`} canDispute={!isDismissed} />
        </p>
      </div>
      <div className="min-w-0 space-y-1.5">
        <Code>{quote}</Code>
        <p className="leading-relaxed">
          {reason} <span className="text-muted">Fix: {fix}</span>
        </p>
        {ruling && <Review ruling={ruling} />}
        {awaitsReview && <p className="text-xs text-muted">No reviewer has looked at it yet.</p>}
        <ProceedingsNote of={proceedings} />
        {mayRule && awaitsReview && !proceedings.underReview && (
          <RulingForm auditId={audit.id} findingId={id} />
        )}
      </div>
    </li>
  )
}

function RuleIndex({ auditId, groups }: { auditId: number; groups: FindingView[][] }): ReactNode {
  return (
    <nav
      aria-label="Faults by rule"
      className="flex flex-wrap gap-x-6 gap-y-2 border-b border-rule pb-3 text-sm"
    >
      {groups.map(
        ([first, ...others]) =>
          first && (
            <a key={first.id} href={fragmentOf(auditId, first)} className="hover:underline">
              <SeverityTag severity={first.severity} /> {AUDIT_RULES[first.rule].title}{' '}
              <span className="text-muted">{formatCount(others.length + 1)}</span>
            </a>
          ),
      )}
    </nav>
  )
}

function whyNone({ details }: AuditView): string {
  if (!details) return 'It has no critical fault. Whether it has others is withheld until the preview ends.'
  return details.unread.length > 0
    ? 'None was found in what could be read. Some of it could not be, so this is not a pass.'
    : 'The rules found none in this content.'
}

export function Faults(props: Props): ReactNode {
  const { id, findings, details } = props.audit
  const groups = [...groupBy(findings, ({ severity, rule }) => `${severity} ${rule}`).values()]
  return (
    <Section
      id="faults"
      title={details ? 'Faults' : 'Critical faults'}
      aside={findings.length > 0 && "The worst first. Quotes are the content's own text."}
    >
      {findings.length === 0 && <p className="text-sm text-muted">{whyNone(props.audit)}</p>}
      {findings.length > UNINDEXED && <RuleIndex auditId={id} groups={groups} />}
      <ol>
        {groups.flat().map((fault) => (
          <Fault key={fault.id} fault={fault} {...props} />
        ))}
      </ol>
    </Section>
  )
}
