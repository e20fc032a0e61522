import type { ReactNode } from 'react'
import { casePath, replyPagePath, servicePath } from '@/lib/core/paths'
import { formatDay, formatTime } from '@/lib/core/time'
import type { CorrectionView, NoticeView } from '@/lib/disputes/log'
import { subjectPath } from '@/lib/policy/subjects'
import { readTarget } from '@/lib/policy/targets'
import { Link } from '../ui/link'

export function describeShowing({ target, shownSince, isReversed }: CorrectionView): string {
  if (readTarget(target)?.kind === 'finding') return 'Its reports showed it at once.'
  const shown = shownSince
    ? `First shown in the run of ${formatTime(shownSince)}.`
    : 'It awaits the next run.'
  return isReversed ? `${shownSince ? shown : ''} Reversed on appeal.` : shown
}

function LogEntry({
  at,
  subject,
  children,
}: {
  at: string
  subject: string
  children: ReactNode
}): ReactNode {
  return (
    <li className="grid gap-x-4 border-b border-rule py-2.5 text-sm sm:grid-cols-[6rem_minmax(0,1fr)]">
      <time dateTime={at} className="text-muted max-sm:text-xs">
        {formatDay(at)}
      </time>
      <div className="max-w-3xl wrap-anywhere">
        <Link href={subjectPath(subject)} className="font-medium hover:underline">
          {subject}
        </Link>
        {children}
      </div>
    </li>
  )
}

export function CorrectionList({ corrections }: { corrections: CorrectionView[] }): ReactNode {
  return (
    <ol className="-mt-2">
      {corrections.map((correction) => (
        <LogEntry key={correction.id} {...correction}>
          <p>{correction.summary}</p>
          <p className="mt-0.5 text-xs text-muted">
            <Link href={casePath(correction.caseId)} className="link">
              Case {correction.caseId}
            </Link>{' '}
            · {describeShowing(correction)}
          </p>
        </LogEntry>
      ))}
    </ol>
  )
}

function placeOf({ item, subject, caseId }: NoticeView): [href: string, label: string] {
  const [kind, id] = item.split(':')
  if (caseId) return [`${casePath(caseId)}#event-${id}`, `Words in case ${caseId}`]
  return kind === 'reply'
    ? [replyPagePath(Number(id)), 'A reply']
    : [`${servicePath(subject)}#review-${id}`, 'A review']
}

export function NoticeList({ notices }: { notices: NoticeView[] }): ReactNode {
  return (
    <ol className="-mt-2">
      {notices.map((notice) => {
        const [href, label] = placeOf(notice)
        return (
          <LogEntry key={notice.item} {...notice}>
            <p>
              <Link href={href} className="link">
                {label}
              </Link>
              , hidden by {notice.reviewer}: {notice.reason}
            </p>
          </LogEntry>
        )
      })}
    </ol>
  )
}
