import type { ReactNode } from 'react'
import { casePath, complaintPath, reviewPath, servicePath, withQuery } from '@/lib/core/paths'
import { SCORECARD } from '@/lib/scoring/scorecard/rules'
import { Link } from '../ui/link'
import { Rule } from '../ui/rule'
import { Aside, type Dossier, Held, Wanted } from './parts'

export function Reviews({ service, reviews: { signed, starred, stars } }: Dossier): ReactNode {
  return (
    <>
      {signed + starred === 0 ? (
        <Wanted>
          It takes an <Rule id="demand-exclusions">independent payer</Rule> who{' '}
          <Link href={reviewPath(service)} className="link">
            signs a review
          </Link>
          , or who leaves “starred” feedback for a proven ERC-8004 identity.
        </Wanted>
      ) : (
        <Held
          figures={[
            ['Payers with a signed review', signed],
            ['Others with “starred” feedback', starred],
            ['Their stars, added up', stars],
          ]}
        />
      )}
      <Aside>
        Read{' '}
        <Link href={`${servicePath(service)}#reviews`} className="link">
          the reviews
        </Link>
        , each with its payment and any reply, and{' '}
        <Link href={`${servicePath(service)}#identities`} className="link">
          its identities' feedback
        </Link>
        .
      </Aside>
    </>
  )
}

export function Complaints({ service, complaints, payments }: Dossier): ReactNode {
  return (
    <>
      {complaints.payments === 0 && !payments?.users ? (
        <Wanted>
          Only a payer can{' '}
          <Link href={complaintPath(service)} className="link">
            complain
          </Link>
          , so having no complaint says nothing until it has independent payments.
        </Wanted>
      ) : (
        <Held
          figures={[
            [`Independent payments in ${SCORECARD.signals.disputeRate.windowDays} days`, payments?.count],
            ['Payments with an upheld complaint', complaints.payments],
            ['Independent payers', payments?.users],
            ['Payers with an upheld complaint', complaints.payers],
          ]}
        />
      )}
      <Aside>
        {complaints.cases.map((id) => (
          <span key={id}>
            <Link href={casePath(id)} className="link">
              Case {id}
            </Link>{' '}
            was upheld.{' '}
          </span>
        ))}
        A complaint that is open or was rejected counts for nothing.{' '}
        <Link href={withQuery('/cases', { subject: service })} className="link">
          All its cases
        </Link>
      </Aside>
    </>
  )
}
