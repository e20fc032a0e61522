import type { ReactNode } from 'react'
import type { AuditSummary } from '@/lib/audits/views/summary'
import { auditPath } from '@/lib/core/paths'
import { formatDay } from '@/lib/core/time'
import { Mark } from '../replies/mark'
import { Link } from '../ui/link'
import { countWords, NewerLink, VerdictTag } from './labels'

const SOURCES: Record<AuditSummary['kind'], (subject: string | null) => string> = {
  repository: (subject) => subject ?? '',
  upload: () => 'No publisher · the name is its own claim',
  server: (subject) => `${subject} · commissioned`,
  index: (subject) => `${subject} · free audit`,
}

function Row({ audit, current }: { audit: AuditSummary; current?: number }): ReactNode {
  const isCurrent = audit.id === current
  const { id, kind, title, subject, verdict, counts, dismissed, inPreview, publishAt, proceedings } = audit
  const notes = [
    countWords(counts),
    dismissed > 0 && `${dismissed} dismissed`,
    inPreview && `public on ${formatDay(publishAt)}`,
  ]
  return (
    <tr>
      <th scope="row" className="wrap-anywhere">
        <Link
          href={auditPath(id)}
          aria-current={isCurrent ? 'page' : undefined}
          className="font-medium hover:underline"
        >
          {title}
        </Link>{' '}
        {isCurrent && <span className="text-xs text-muted">(this report)</span>}{' '}
        {proceedings.replies.length > 0 && (
          <Mark kind="replied" href={`${auditPath(id)}#replies`}>
            Replied
          </Mark>
        )}
        <span className="block text-xs text-muted">
          {SOURCES[kind](subject)}
          <span className="whitespace-nowrap md:hidden"> · {formatDay(audit.issuedAt)}</span>
        </span>
        {current === undefined && audit.newerInPreview && (
          <span className="block text-xs">
            <NewerLink of={audit} />
          </span>
        )}
      </th>
      <td className="text-muted max-md:hidden">
        <span className="font-mono text-xs">{audit.shortHash}</span>
      </td>
      <td className="text-muted max-md:hidden">{formatDay(audit.issuedAt)}</td>
      <td className="text-right">
        <VerdictTag verdict={verdict} />
        <span className="block text-xs text-muted">{notes.filter(Boolean).join(', ')}</span>
      </td>
    </tr>
  )
}

/** `current` is the report whose page this is. */
export function AuditTable({ audits, current }: { audits: AuditSummary[]; current?: number }): ReactNode {
  if (audits.length === 0) return null
  return (
    <table className="ledger">
      <thead>
        <tr>
          <th scope="col">Audited</th>
          <th scope="col" className="w-28 max-md:hidden">
            Content
          </th>
          <th scope="col" className="w-28 max-md:hidden">
            Issued
          </th>
          <th scope="col" className="w-30 text-right sm:w-56">
            Verdict
          </th>
        </tr>
      </thead>
      <tbody>
        {audits.map((audit) => (
          <Row key={audit.id} audit={audit} current={current} />
        ))}
      </tbody>
    </table>
  )
}
