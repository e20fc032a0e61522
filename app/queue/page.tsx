import type { Metadata } from 'next'
import { headers } from 'next/headers'
import type { ReactNode } from 'react'
import { CaseLinks } from '@/components/cases/case-links'
import { CaseList } from '@/components/cases/case-list'
import { BadAddress } from '@/components/shell/bad-address'
import { Dateline } from '@/components/shell/dateline'
import { EmptyState, PageHeading } from '@/components/ui/layout'
import { Link } from '@/components/ui/link'
import { Pager } from '@/components/ui/pager'
import { accountIn } from '@/lib/api/accounts/credentials'
import { signInPath, withQuery } from '@/lib/core/paths'
import { listQueue, type QueuedCase } from '@/lib/disputes/queue'
import { latestEdition } from '@/lib/queries/edition'
import { pageNumber, readPageQuery, type SearchParams, sliceOf } from '@/lib/queries/filters'
import { siteBureau } from '@/lib/runs/site-context'

export const metadata: Metadata = { title: "Reviewers' queue" }

function noteOf({ bar, hasReviewer }: QueuedCase): ReactNode {
  return (
    bar && (
      <span className="mt-1 block text-xs">
        Not yours to rule on. {bar}{' '}
        {!hasReviewer && (
          <strong className="font-medium text-failing">
            No reviewer can: the operator must name another.
          </strong>
        )}
      </span>
    )
  )
}

async function Queue({ page }: { page: number }): Promise<ReactNode> {
  const bureau = siteBureau()
  const account = await accountIn(bureau, await headers())
  if (!account?.reviewerName) {
    return (
      <EmptyState title="The queue is for reviewers">
        The operator names them with <code>assay reviewers add</code>. If you are one,{' '}
        <Link href={signInPath('/queue')} className="link">
          sign in{account && ' with that account'}
        </Link>
        . Anyone can read{' '}
        <Link href="/cases?state=waiting" className="link">
          the cases that wait
        </Link>
        .
      </EmptyState>
    )
  }
  const { cases, total } = await listQueue(bureau, account, sliceOf(page))
  if (total === 0)
    return (
      <EmptyState title="No case is waiting">
        New cases and appeals appear here as they are opened.
      </EmptyState>
    )
  return (
    <>
      <p className="mt-5 mb-1 text-sm wrap-anywhere">You rule as {account.reviewerName}.</p>
      <CaseList cases={cases} noteOf={noteOf} />
      <Pager page={page} total={total} hrefOf={(to) => withQuery('/queue', { page: to })} />
    </>
  )
}

export default async function QueuePage({
  searchParams,
}: {
  searchParams: SearchParams
}): Promise<ReactNode> {
  const query = readPageQuery(pageNumber, await searchParams)
  if (typeof query === 'string') return <BadAddress problem={query} back="/queue" />
  return (
    <>
      <Dateline edition={await latestEdition(siteBureau().db)} />
      <PageHeading title="Reviewers' queue">
        The cases that wait for a ruling, by deadline. Nothing is decided by silence, so an overdue case stays
        at the top.
      </PageHeading>
      <CaseLinks from="/queue" />
      <Queue page={query.page} />
    </>
  )
}
