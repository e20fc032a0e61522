import type { Metadata } from 'next'
import { headers } from 'next/headers'
import type { ReactNode } from 'react'
import { ChoiceList } from '@/components/cases/choices'
import { DraftedDispute, Undisputable } from '@/components/cases/drafted-dispute'
import { SubjectForm } from '@/components/cases/filters'
import { BadAddress } from '@/components/shell/bad-address'
import { Dateline } from '@/components/shell/dateline'
import { EmptyState, PageHeading } from '@/components/ui/layout'
import { Link } from '@/components/ui/link'
import { accountIn } from '@/lib/api/accounts/credentials'
import { subjectFilter } from '@/lib/api/cases/forms'
import { oneOf } from '@/lib/core/choices'
import { asRefusal, Refusal } from '@/lib/core/errors'
import { complaintPath, signInPath, withQuery } from '@/lib/core/paths'
import { draftDispute, inquire, listChoices } from '@/lib/disputes/disputes'
import { DISPUTABLE_KINDS, kindsIn } from '@/lib/disputes/exhibits'
import type { DisputableKind } from '@/lib/disputes/kinds/kind'
import { offersPath } from '@/lib/policy/claims'
import { targetField } from '@/lib/policy/fields'
import { isRepository } from '@/lib/policy/proofs'
import { subjectPath } from '@/lib/policy/subjects'
import { spellTarget, type Target } from '@/lib/policy/targets'
import { latestEdition } from '@/lib/queries/edition'
import { pageNumber, readPageQuery, type SearchParams, sliceOf } from '@/lib/queries/input'
import { siteBureau } from '@/lib/runs/site-context'

export const metadata: Metadata = { title: 'Open a dispute' }

const FIRST_FEW = { offset: 0, limit: 5 }

const pageQuery = pageNumber.extend({
  target: targetField.optional(),
  kind: oneOf(DISPUTABLE_KINDS).optional(),
})

interface Asked {
  subject: string
  target?: Target
  kind?: DisputableKind
  page: number
}

function NeedsClaim({ subject, target, why }: Asked & { why?: string }): ReactNode {
  const here = withQuery('/cases/new', { subject, target: target && spellTarget(target) })
  return (
    <EmptyState title="A dispute needs a verified claim">
      {why}{' '}
      <Link href={offersPath(subject)} className="link">
        Claim {subject}
      </Link>
      , or{' '}
      <Link href={signInPath(here)} className="link">
        sign in
      </Link>{' '}
      with the account that has.
      {!isRepository(subject) && (
        <>
          {' '}
          A buyer can{' '}
          <Link href={complaintPath(subject)} className="link">
            complain
          </Link>{' '}
          instead.
        </>
      )}
    </EmptyState>
  )
}

async function Desk(asked: Asked): Promise<ReactNode> {
  const { subject, target, kind, page } = asked
  const bureau = siteBureau()
  const account = await accountIn(bureau, await headers())
  if (!account) return <NeedsClaim {...asked} />
  const inquiry = await inquire(bureau, account, subject).catch(asRefusal)
  if (inquiry instanceof Refusal) return <NeedsClaim {...asked} why={inquiry.message} />
  if (target) {
    const dispute = await draftDispute(inquiry, target).catch(asRefusal)
    return dispute instanceof Refusal ? (
      <Undisputable subject={subject} refusal={dispute} />
    ) : (
      <DraftedDispute {...dispute} />
    )
  }
  const lists = await Promise.all(
    (kind ? [kind] : kindsIn(inquiry)).map((one) =>
      listChoices(inquiry, one, kind ? sliceOf(page) : FIRST_FEW),
    ),
  )
  return (
    <div className="max-w-3xl">
      {lists.map((list) => (
        <ChoiceList key={list.kind} subject={subject} page={kind ? page : 0} {...list} />
      ))}
    </div>
  )
}

export default async function NewCasePage({
  searchParams,
}: {
  searchParams: SearchParams
}): Promise<ReactNode> {
  const site = siteBureau().config.publicUrl
  const query = readPageQuery(pageQuery.extend(subjectFilter(site)), await searchParams)
  if (typeof query === 'string') return <BadAddress problem={query} back="/cases/new" />
  const { subject, target } = query
  return (
    <>
      <Dateline
        edition={await latestEdition(siteBureau().db)}
        trail={[[subject ?? 'Cases', subject ? subjectPath(subject) : '/cases']]}
      >
        <Link href={withQuery('/cases/new', { subject })} className="link">
          Open a dispute
        </Link>
      </Dateline>
      <PageHeading title={subject ? `Open a dispute for ${subject}` : 'Open a dispute'}>
        A dispute is about one thing that we have reported.{' '}
        {subject ? !target && 'Choose it below.' : 'First name your service or repository.'}
      </PageHeading>
      {subject ? <Desk {...query} subject={subject} /> : <SubjectForm path="/cases/new" action="Continue" />}
    </>
  )
}
