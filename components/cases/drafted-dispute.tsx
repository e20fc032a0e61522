import type { ReactNode } from 'react'
import type { Refusal } from '@/lib/core/errors'
import { casePath, withQuery } from '@/lib/core/paths'
import type { Dispute } from '@/lib/disputes/disputes'
import { offersPath } from '@/lib/policy/claims'
import { readTarget } from '@/lib/policy/targets'
import { EmptyState } from '../ui/layout'
import { Link } from '../ui/link'
import { Attribution } from '../ui/words'
import { ExhibitBox } from './facts'
import { DisputeForm } from './open-forms'
import { CaseRules } from './rules'

export function DraftedDispute({
  subject,
  target,
  exhibit,
  party,
  question,
  disclosure,
  reliefFor,
}: Dispute): ReactNode {
  return (
    <div className="mt-8 grid items-start gap-x-16 gap-y-8 lg:grid-cols-[minmax(0,36rem)_minmax(0,26rem)]">
      <div className="min-w-0 space-y-4">
        <h2 className="font-semibold wrap-anywhere">{exhibit.title}</h2>
        <ExhibitBox {...exhibit} />
        {!question && (
          <p className="text-sm leading-relaxed wrap-anywhere">
            <strong className="font-medium">If it is upheld:</strong> {reliefFor({}).effect}
          </p>
        )}
        <p className="text-xs">
          You dispute it as: <Attribution party={party} />
        </p>
        <DisputeForm subject={subject} target={target} question={question} disclosure={disclosure} />
      </div>
      <CaseRules kind={readTarget(target)?.kind === 'finding' ? 'finding' : 'dispute'} />
    </div>
  )
}

function wayOn(subject: string, { status, members }: Refusal): [href: string, label: string] {
  if (typeof members.case === 'number') return [casePath(members.case), `Go to case ${members.case}`]
  if (status === 403) return [offersPath(subject), `Claim ${subject}`]
  return [withQuery('/cases/new', { subject }), 'See what can be disputed']
}

export function Undisputable({ subject, refusal }: { subject: string; refusal: Refusal }): ReactNode {
  const [href, label] = wayOn(subject, refusal)
  return (
    <EmptyState title="This cannot be disputed">
      <span className="wrap-anywhere">{refusal.message}</span>{' '}
      <Link href={href} className="link">
        {label}
      </Link>
      .
    </EmptyState>
  )
}
