import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { CaseLinks } from '@/components/cases/case-links'
import { CaseList } from '@/components/cases/case-list'
import { StateTabs, SubjectForm } from '@/components/cases/filters'
import { BadAddress } from '@/components/shell/bad-address'
import { Dateline } from '@/components/shell/dateline'
import { AsJson } from '@/components/ui/as-json'
import { EmptyState, PageHeading } from '@/components/ui/layout'
import { Link } from '@/components/ui/link'
import { Pager } from '@/components/ui/pager'
import { stateFilter, subjectFilter } from '@/lib/api/cases/forms'
import { withQuery } from '@/lib/core/paths'
import { listCases } from '@/lib/disputes/read'
import { CASE_DAYS } from '@/lib/policy/cases'
import { latestEdition } from '@/lib/queries/edition'
import { pageNumber, readPageQuery, type SearchParams, sliceOf } from '@/lib/queries/input'
import { siteBureau } from '@/lib/runs/site-context'

export const metadata: Metadata = { title: 'Cases' }

const pageQuery = pageNumber.extend(stateFilter.shape)

export default async function CasesPage({
  searchParams,
}: {
  searchParams: SearchParams
}): Promise<ReactNode> {
  const site = siteBureau().config.publicUrl
  const query = readPageQuery(pageQuery.extend(subjectFilter(site)), await searchParams)
  if (typeof query === 'string') return <BadAddress problem={query} back="/cases" />
  const { page, ...filters } = query
  const { subject, state } = filters
  const { db } = siteBureau()
  const { cases, total } = await listCases(
    db,
    { subjects: subject ? [subject] : undefined, state },
    sliceOf(page),
  )
  return (
    <>
      <Dateline edition={await latestEdition(db)} />
      <PageHeading title="Cases">
        Owners and authors dispute what we publish, and buyers complain of what they paid for. Each case is
        measured again, ruled on in writing within {CASE_DAYS.toRule} days, and public from the start.
      </PageHeading>
      <CaseLinks from="/cases" subject={subject} />
      <SubjectForm path="/cases" action="Filter" {...filters} />
      <StateTabs {...filters} />
      {total === 0 &&
        (subject || state ? (
          <EmptyState title="No case fits these filters">
            <Link href="/cases" className="link">
              Show every case
            </Link>
          </EmptyState>
        ) : (
          <EmptyState title="Nobody has opened a case yet">
            A verified owner can dispute what is published of their service, and a buyer can complain from its
            page.
          </EmptyState>
        ))}
      <CaseList cases={cases} />
      <Pager page={page} total={total} hrefOf={(to) => withQuery('/cases', { ...filters, page: to })} />
      <AsJson href={withQuery('/api/v1/cases', filters)} />
    </>
  )
}
