import type { ReactNode } from 'react'
import type { QueuedFinding } from '@/lib/audits/rulings/queue'
import { auditPath } from '@/lib/core/paths'
import { formatDay } from '@/lib/core/time'
import { AUDIT_RULES } from '@/lib/policy/audit-rules'
import { RecusalNote } from '../cases/recusal-note'
import { Code } from '../ui/layout'
import { Link } from '../ui/link'
import { RulingForm } from './ruling-form'

function Waiting(queued: QueuedFinding): ReactNode {
  const { auditId, title, subject, isIndex, waitingSince, finding, bar } = queued
  return (
    <li className="grid gap-x-4 border-b border-rule py-2.5 text-sm sm:grid-cols-[6rem_minmax(0,1fr)]">
      <p className="text-xs text-muted sm:pt-0.5">
        <strong
          className={`mr-2 font-semibold capitalize sm:block ${finding.severity === 'critical' ? 'text-failing' : 'text-ink'}`}
        >
          {finding.severity}
        </strong>
        <time dateTime={waitingSince}>{formatDay(waitingSince)}</time>
      </p>
      <div className="max-w-3xl space-y-1.5 wrap-anywhere">
        <p>
          <Link href={auditPath(auditId, finding.id)} className="font-medium hover:underline">
            {AUDIT_RULES[finding.rule].title}, in {title}
          </Link>
          <span className="block text-xs text-muted">
            {isIndex ? 'Free' : 'Commissioned'} audit {auditId} of {subject ?? 'an upload'} · {finding.file},
            line {finding.line}
          </span>
        </p>
        <Code>{finding.quote}</Code>
        <p>{finding.reason}</p>
        {bar ? <RecusalNote {...queued} /> : <RulingForm auditId={auditId} findingId={finding.id} />}
      </div>
    </li>
  )
}

export function FindingQueue({ findings }: { findings: QueuedFinding[] }): ReactNode {
  return (
    <ol className="-mt-2">
      {findings.map((queued) => (
        <Waiting key={`${queued.auditId} ${queued.finding.id}`} {...queued} />
      ))}
    </ol>
  )
}
