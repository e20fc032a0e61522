import type { ReactNode } from 'react'
import { casePath, disputePath, withQuery } from '@/lib/core/paths'
import type { Choices } from '@/lib/disputes/disputes'
import { Section } from '../ui/layout'
import { Link } from '../ui/link'
import { CaseBadge } from './state-badge'

interface Props extends Choices {
  subject: string
  /** 0 where every kind shows its first few. */
  page: number
}

export function ChoiceList({ subject, page, kind, heading, whenNone, choices, hasMore }: Props): ReactNode {
  return (
    <Section id={kind} title={heading}>
      {choices.length === 0 && (
        <p className="text-sm text-muted">{page > 1 ? 'This is past the last page.' : whenNone}</p>
      )}
      <ul className="-mt-2 text-sm empty:hidden">
        {choices.map(({ target, title, note, latest }) => (
          <li key={target} className="flex items-baseline justify-between gap-x-4 border-b border-rule py-2">
            <span className="min-w-0 wrap-anywhere">
              <Link href={disputePath(subject, target)} className="link">
                {title}
              </Link>
              <span className="block text-xs text-muted">{note}</span>
            </span>
            {latest && (
              <Link href={casePath(latest.id)} title={`Case ${latest.id}`}>
                <CaseBadge state={latest.state} isOverdue={latest.isOverdue} />
              </Link>
            )}
          </li>
        ))}
      </ul>
      {hasMore && (
        <Link
          href={withQuery('/cases/new', { subject, kind, page: page + 1 })}
          className="link mt-2 inline-block text-sm"
        >
          More {heading.toLowerCase()} →
        </Link>
      )}
    </Section>
  )
}
