import type { ReactNode } from 'react'
import { Refusal } from '@/lib/core/errors'
import { casePath, signInPath } from '@/lib/core/paths'
import type { CaseRecord } from '@/lib/disputes/records'
import { appealDeadline, type Move, stageOf } from '@/lib/policy/case-moves'
import { type Capacity, judgeMove } from '@/lib/policy/case-parties'
import { offersPath } from '@/lib/policy/claims'
import { Section } from '../ui/layout'
import { Link } from '../ui/link'
import { AppealForm, CommentForm, RulingForm, WithdrawalForm } from './move-forms'

interface Props {
  record: CaseRecord
  /** Null for a visitor who is not signed in. */
  capacity: Capacity | null
  now: Date
}

function Invitation({ record: { id, subject }, why }: { record: CaseRecord; why: string | null }): ReactNode {
  return (
    <p className="text-sm leading-relaxed text-muted wrap-anywhere">
      {why ?? 'Whoever opened this case, the verified owners or authors, and the reviewers can take part.'}{' '}
      <Link href={signInPath(casePath(id))} className="link">
        {why ? 'Sign in as someone else' : 'Sign in'}
      </Link>
      , or{' '}
      <Link href={offersPath(subject)} className="link">
        claim {subject}
      </Link>
      .
    </p>
  )
}

/** The forms that this visitor may use now, or else what they would need. */
export function CaseDesk({ record, capacity, now }: Props): ReactNode {
  const { id, closedAt, rulings, exhibit } = record
  const deadline = appealDeadline(record)
  if (closedAt && !(deadline && now <= deadline)) return null
  const stage = stageOf(record)
  const objectionTo = (move: Move): Refusal | null => {
    const judged = capacity && judgeMove(record, capacity, move, now)
    return judged instanceof Refusal ? judged : null
  }
  const toSpeaking = objectionTo({ type: closedAt ? 'appealed' : 'commented' })
  const toRuling = objectionTo({ type: 'ruled', stage, outcome: 'upheld' })
  const rejected = rulings[0]?.outcome === 'upheld' ? 'The correction is reversed.' : 'Nothing changes.'
  return (
    <Section id="act" title={closedAt ? 'Appeal' : 'Take part'}>
      <div className="space-y-6">
        {capacity && !toRuling && (
          <RulingForm key={stage} id={id} stage={stage} upheld={exhibit.effect} rejected={rejected} />
        )}
        {!closedAt && toRuling && toRuling.code !== 'not_reviewer' && (
          <p className="text-sm wrap-anywhere">This is not yours to rule on. {toRuling.message}</p>
        )}
        {!capacity || toSpeaking ? (
          <Invitation record={record} why={toSpeaking?.message ?? null} />
        ) : closedAt ? (
          <AppealForm id={id} />
        ) : (
          <CommentForm id={id} />
        )}
        {capacity && !objectionTo({ type: 'withdrawn' }) && <WithdrawalForm id={id} />}
      </div>
    </Section>
  )
}
