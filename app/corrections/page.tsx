import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { CaseLinks } from '@/components/cases/case-links'
import { SubjectForm } from '@/components/cases/filters'
import { CorrectionList, NoticeList } from '@/components/cases/log'
import { BadAddress } from '@/components/shell/bad-address'
import { Dateline } from '@/components/shell/dateline'
import { JsonLink } from '@/components/ui/as-json'
import { PageHeading, Section } from '@/components/ui/layout'
import { Pager } from '@/components/ui/pager'
import { subjectFilter } from '@/lib/api/cases/forms'
import { withQuery } from '@/lib/core/paths'
import { listCorrections, listNotices } from '@/lib/disputes/log'
import { latestEdition } from '@/lib/queries/edition'
import { pageNumber, readPageQuery, type SearchParams, sliceOf } from '@/lib/queries/input'
import { siteBureau } from '@/lib/runs/site-context'

export const metadata: Metadata = { title: 'Corrections' }

/** `page` is that of the corrections, and `hidden` that of the notices. */
const pageQuery = pageNumber.extend({ hidden: pageNumber.shape.page })

export default async function CorrectionsPage({
  searchParams,
}: {
  searchParams: SearchParams
}): Promise<ReactNode> {
  const site = siteBureau().config.publicUrl
  const query = readPageQuery(pageQuery.extend(subjectFilter(site)), await searchParams)
  if (typeof query === 'string') return <BadAddress problem={query} back="/corrections" />
  const { subject, page, hidden } = query
  const { db } = siteBureau()
  const [edition, log, hiding] = await Promise.all([
    latestEdition(db),
    listCorrections(db, { subject }, sliceOf(page)),
    listNotices(db, { subject }, sliceOf(hidden)),
  ])
  const about = subject ? ` about ${subject}` : ''
  return (
    <>
      <Dateline edition={edition} />
      <PageHeading title="Corrections">
        What each upheld case has changed. Evidence is never rewritten: a correction is added to it, and the
        next run rates with both.
      </PageHeading>
      <CaseLinks from="/corrections" subject={subject} />
      <SubjectForm path="/corrections" action="Filter" subject={subject} />
      <Section
        id="log"
        title="From rulings"
        aside={<JsonLink href={withQuery('/api/v1/corrections', { subject })} />}
      >
        {log.total === 0 ? (
          <p className="text-sm text-muted wrap-anywhere">No case{about} has been upheld.</p>
        ) : (
          <CorrectionList corrections={log.corrections} />
        )}
        <Pager
          label="Pages of corrections"
          page={page}
          total={log.total}
          hrefOf={(to) => withQuery('/corrections', { subject, page: to })}
        />
      </Section>
      <Section id="hidden" title="Hidden words" aside="A reviewer may hide abuse, and must say why">
        {hiding.total === 0 ? (
          <p className="text-sm text-muted wrap-anywhere">No reviewer has hidden any words{about}.</p>
        ) : (
          <NoticeList notices={hiding.notices} />
        )}
        <Pager
          label="Pages of notices"
          page={hidden}
          total={hiding.total}
          hrefOf={(to) => `${withQuery('/corrections', { subject, hidden: to })}#hidden`}
        />
      </Section>
    </>
  )
}
