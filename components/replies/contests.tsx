import { Fragment, type ReactNode } from 'react'
import { casePath } from '@/lib/core/paths'
import type { Figure } from '@/lib/policy/figures'
import type { Contest } from '@/lib/queries/proceedings'
import { Link } from '../ui/link'
import { Mark } from './mark'

type Wording = [mark: string, sentence: string]

/** A complaint disputes no figure, and upholding it corrects none. */
function wordingOf(figure: Figure): Record<'waiting' | 'corrected', Wording> {
  if (figure === 'audits')
    return {
      waiting: ['Under review', 'An audit finding is disputed, and still counts until there is a ruling.'],
      corrected: ['Corrected', 'An audit finding was dismissed by a ruling.'],
    }
  return figure === 'complaints'
    ? {
        waiting: ['Complaint open', 'A buyer has complained, and the case waits for a ruling.'],
        corrected: [
          'Complaint upheld',
          "A reviewer has upheld a buyer's complaint. It bears on AgentRank while it is recent, and never on the trust score.",
        ],
      }
    : {
        waiting: [
          'Under review',
          `Part of its ${figure} is disputed, and still counts until there is a ruling.`,
        ],
        corrected: ['Corrected', `Part of its ${figure} was corrected by a ruling.`],
      }
}

function Cases({
  kind,
  ids,
  figure,
}: {
  kind: 'waiting' | 'corrected'
  ids: number[]
  figure: Figure
}): ReactNode {
  const [mark, sentence] = wordingOf(figure)[kind]
  return (
    ids[0] && (
      <p className="my-1.5 text-xs text-muted">
        <Mark kind={kind} href={casePath(ids[0])}>
          {mark}
        </Mark>{' '}
        {sentence} See {ids.length > 1 ? 'cases' : 'case'}{' '}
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

/** Marks a figure that rests on many findings, some of which are disputed or corrected, or a service's complaints. */
export function ContestNote({ contests, figure }: { contests: Contest[]; figure: Figure }): ReactNode {
  const contest = contests.find((one) => one.figure === figure)
  return (
    contest && (
      <>
        <Cases kind="waiting" ids={contest.waiting} figure={figure} />
        <Cases kind="corrected" ids={contest.upheld} figure={figure} />
      </>
    )
  )
}
