import type { ReactNode } from 'react'
import { reputationPath } from '@/lib/core/paths'
import { plural } from '@/lib/core/text'
import { formatDay } from '@/lib/core/time'
import type { Declaration, OwnEnrolment } from '@/lib/owners/enrolment'
import { Link } from '../ui/link'
import { EnrolForm, WithdrawForm } from './bureau-forms'
import { PowerSection, type Standing } from './power'

function describeStatus({ status, enrolledAt, withdrawal }: OwnEnrolment): string {
  if (enrolledAt === null) return 'Not enrolled.'
  if (!withdrawal) return `Enrolled since ${formatDay(enrolledAt)}.`
  return `${status === 'withdrawn' ? 'It left' : 'Withdrawing: it leaves'} on ${formatDay(withdrawal.effectiveAt)}.`
}

function Kept({ declaration: { promises, competitors } }: { declaration: Declaration }): ReactNode {
  const lost = promises.filter(({ text }) => text === null).map(({ id }) => id)
  if (promises.length + competitors.length === 0) return null
  return (
    <p className="text-muted wrap-anywhere">
      This form keeps its {plural(promises.length - lost.length, 'promise')} and{' '}
      {plural(competitors.length, 'competitor')} as they are.
      {lost.length > 0 && ` It drops ${lost.join(', ')}, whose words have been removed from the ledger.`}
    </p>
  )
}

interface Props {
  standing: Standing
  bureau: string
  enrolment: OwnEnrolment
}

export function BureauSection({ standing, bureau, enrolment }: Props): ReactNode {
  const subject = { service: standing.service, bureau }
  const about = (
    <>
      <p>
        Enrolling has the service's work scored, good or bad, in every capability. It makes public for good
        the declaration, each change to it, and an anonymised excerpt of all the evidence about the service.
      </p>
      <p>
        This browser makes a key, signs with it once and forgets it. You need no wallet, and nothing to keep.
      </p>
    </>
  )
  return (
    <PowerSection standing={standing} power="enrol" title="Reputation bureau" about={about}>
      <p>
        <strong className="font-semibold">{describeStatus(enrolment)}</strong>{' '}
        <Link href={reputationPath(standing.service)} className="link">
          Its report
        </Link>
      </p>
      {enrolment.declaration && <Kept declaration={enrolment.declaration} />}
      <EnrolForm subject={subject} enrolment={enrolment} />
      {enrolment.status === 'enrolled' && <WithdrawForm subject={subject} />}
    </PowerSection>
  )
}
