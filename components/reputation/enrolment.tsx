import type { ReactNode } from 'react'
import { claimPath } from '@/lib/core/paths'
import { formatDay } from '@/lib/core/time'
import type { Report } from '@/lib/protocols/reputation/reports'
import { Note } from '../ui/layout'
import { Link } from '../ui/link'
import { RulesLink } from '../ui/rule'
import { STATES, StateBadge } from './state-badge'

function dayOf(time: string): ReactNode {
  return (
    <time dateTime={time} className="whitespace-nowrap">
      {formatDay(time)}
    </time>
  )
}

function Leaving({ report }: { report: Report }): ReactNode {
  const { enrollment, withdrew_at, withdrawal_effective_at } = report
  if (!withdrew_at || !withdrawal_effective_at) return null
  const [asked, effective] = [dayOf(withdrew_at), dayOf(withdrawal_effective_at)]
  return enrollment === 'WITHDRAWN' ? (
    <Note>
      <strong className="font-semibold">It left on {effective},</strong> after asking to withdraw on {asked}.
    </Note>
  ) : (
    <Note>
      <strong className="font-semibold">It is cooling off.</strong> It asked to withdraw on {asked}, which
      takes effect on {effective}. Until then its work is still scored.
    </Note>
  )
}

function HowToEnrol({ subject }: { subject: string }): ReactNode {
  return (
    <Note>
      <strong className="font-semibold">Is it yours?</strong>{' '}
      <Link href={claimPath(subject)} className="link">
        Claim it
      </Link>
      , and enrol from your dashboard. It is free. <RulesLink id="bureau-enrolment">How to enrol</RulesLink>
    </Note>
  )
}

/** Where the agent stands with the bureau, and since when. */
export function Enrolment({ report }: { report: Report }): ReactNode {
  const { subject, capability, enrollment, enrolled_at } = report
  return (
    <div id="reputation-state">
      <p className="text-sm leading-relaxed wrap-anywhere">
        <StateBadge state={enrollment} />{' '}
        {capability !== null && enrollment !== 'UNENROLLED' && (
          <strong className="font-semibold">for {capability}. </strong>
        )}
        <span className="text-muted">
          {STATES[enrollment].meaning} {enrolled_at && <>It first enrolled on {dayOf(enrolled_at)}.</>}
        </span>
      </p>
      <Leaving report={report} />
      {enrollment === 'UNENROLLED' && <HowToEnrol subject={subject} />}
    </div>
  )
}
