import { Fragment, type ReactNode } from 'react'
import { casePath } from '@/lib/core/paths'
import type { Figure } from '@/lib/policy/figures'
import type { Contest } from '@/lib/queries/proceedings'
import { Link } from '../ui/link'
import { Mark } from './proceedings'

const WORDS = { waiting: 'Under review', corrected: 'Corrected' }

function Cases({
  kind,
  ids,
  children,
}: {
  kind: keyof typeof WORDS
  ids: number[]
  children: ReactNode
}): ReactNode {
  return (
    ids[0] && (
      <p className="my-1.5 text-xs text-muted">
        <Mark kind={kind} href={casePath(ids[0])}>
          {WORDS[kind]}
        </Mark>{' '}
        {children} See {ids.length > 1 ? 'cases' : 'case'}{' '}
        {ids.map((id, index) => (
          <Fragment key={id}>
            {index > 0 && ', '}
            <Link href={casePath(id)} className="link">
              {id}
            </Link>
          </Fragment>
        ))}
        .
      </p>
    )
  )
}

/** Marks a figure that rests on many findings, some of which are disputed or corrected. */
export function ContestNote({ contests, figure }: { contests: Contest[]; figure: Figure }): ReactNode {
  const contest = contests.find((one) => one.figure === figure)
  return (
    contest && (
      <>
        <Cases kind="waiting" ids={contest.waiting}>
          Part of its {figure} is disputed, and still counts until there is a ruling.
        </Cases>
        <Cases kind="corrected" ids={contest.upheld}>
          Part of its {figure} was corrected by a ruling.
        </Cases>
      </>
    )
  )
}
