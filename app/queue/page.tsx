import type { Metadata } from 'next'
import { headers } from 'next/headers'
import type { ReactNode } from 'react'
import { CaseLinks } from '@/components/cases/case-links'
import { CaseList } from '@/components/cases/case-list'
import { RecusalNote } from '@/components/cases/recusal-note'
import { FindingQueue } from '@/components/findings/finding-queue'
import { BadAddress } from '@/components/shell/bad-address'
import { Dateline } from '@/components/shell/dateline'
import { EmptyState, PageHeading, Section } from '@/components/ui/layout'
import { Link } from '@/components/ui/link'
import { Pager } from '@/components/ui/pager'
import { accountIn } from '@/lib/api/accounts/credentials'
import { listFindingQueue } from '@/lib/audits/rulings/queue'
import { signInPath, withQuery } from '@/lib/core/paths'
import { listQueue } from '@/lib/disputes/queue'
import { latestEdition } from '@/lib/queries/edition'
import { pageNumber, readPageQuery, type SearchParams, sliceOf } from '@/lib/queries/input'
import { siteBureau } from '@/lib/runs/site-context'

export const metadata: Metadata = { title: "Reviewers' queue" }

/** `page` is that of the cases, and `findings` that of the findings. */
const pageQuery = pageNumber.extend({ findings: pageNumber.shape.page })

async function Queue({ page, findings }: { page: number; findings: number }): Promise<ReactNode> {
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
  const [disputed, unread] = await Promise.all([
    listQueue(bureau, account, sliceOf(page)),
    listFindingQueue(bureau, account, sliceOf(findings)),
  ])
  return (
    <>
      <p className="mt-5 text-sm wrap-anywhere">You rule as {account.reviewerName}.</p>
      <Section id="cases" title="Cases" aside="By deadline">
        {disputed.total === 0 && (
          <p className="text-sm text-muted">
            No case is waiting. New cases and appeals appear here as they are opened.
          </p>
        )}
        <CaseList cases={disputed.cases} noteOf={(one) => <RecusalNote {...one} />} />
        <Pager
          label="Pages of cases"
          page={page}
          total={disputed.total}
          hrefOf={(to) => withQuery('/queue', { page: to })}
        />
      </Section>
      <Section
        id="findings"
        title="Audit findings"
        aside="Critical first, then oldest first, paid for or not"
      >
        {unread.total === 0 ? (
          <p className="text-sm text-muted">No high or critical fault of any latest report lacks a ruling.</p>
        ) : (
          <FindingQueue findings={unread.findings} />
        )}
        <Pager
          label="Pages of findings"
          page={findings}
          total={unread.total}
          hrefOf={(to) => `${withQuery('/queue', { findings: to })}#findings`}
        />
      </Section>
    </>
  )
}

export default async function QueuePage({
  searchParams,
}: {
  searchParams: SearchParams
}): Promise<ReactNode> {
  const query = readPageQuery(pageQuery, await searchParams)
  if (typeof query === 'string') return <BadAddress problem={query} back="/queue" />
  return (
    <>
      <Dateline edition={await latestEdition(siteBureau().db)} />
      <PageHeading title="Reviewers' queue">
        The cases and audit findings that wait for a ruling. Nothing is decided by silence, so an overdue case
        stays at the top.
      </PageHeading>
      <CaseLinks from="/queue" />
      <Queue {...query} />
    </>
  )
}
