import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { AttestForm } from '@/components/attest/attest-form'
import { AttestRules } from '@/components/attest/rules'
import { TestWallet } from '@/components/sandbox/test-wallet'
import { Dateline } from '@/components/shell/dateline'
import { EmptyState, PageHeading } from '@/components/ui/layout'
import { Link } from '@/components/ui/link'
import { attestPath, reputationPath } from '@/lib/core/paths'
import { latestEdition } from '@/lib/queries/edition'
import { loadEnrolments } from '@/lib/reputation/enrolments'
import { siteBureau } from '@/lib/runs/site-context'
import { takesEvidence } from '@/lib/scoring/reputation/enrolment'
import { type SubjectProps, subjectOf } from '../subject'

export const metadata: Metadata = { title: 'Attest' }

export default async function AttestPage(props: SubjectProps): Promise<ReactNode> {
  const subject = await subjectOf(props, attestPath)
  const { config, db, now } = siteBureau()
  const [edition, enrolmentOf] = await Promise.all([latestEdition(db), loadEnrolments(db, [subject], now())])
  const enrolment = enrolmentOf(subject)
  return (
    <>
      <Dateline edition={edition} trail={[[`Reputation of ${subject}`, reputationPath(subject)]]}>
        Attest
      </Dateline>
      <PageHeading title={`How did ${subject} do?`}>
        Say so with the wallet that paid it. You sign a line of text: it costs nothing and moves no money.
      </PageHeading>
      {takesEvidence(enrolment) ? (
        <div className="mt-8 grid gap-x-16 gap-y-8 lg:grid-cols-[minmax(0,36rem)_minmax(0,26rem)]">
          <div className="min-w-0 space-y-6">
            {config.mode === 'sandbox' && <TestWallet service={subject} />}
            <AttestForm subject={subject} capabilities={enrolment.capabilities} />
          </div>
          <AttestRules />
        </div>
      ) : (
        <EmptyState title={enrolment.status === 'withdrawn' ? 'It has withdrawn' : 'It has not enrolled'}>
          The bureau takes verdicts only on agents that have agreed to be scored.{' '}
          <Link href={reputationPath(subject)} className="link">
            See what is on record
          </Link>
          .
        </EmptyState>
      )}
    </>
  )
}
