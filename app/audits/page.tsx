import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { AuditTable } from '@/components/audits/audit-table'
import { KindTabs, openingKinds, SearchForm, spellQuery } from '@/components/audits/filters'
import { BadAddress } from '@/components/shell/bad-address'
import { Dateline } from '@/components/shell/dateline'
import { AsJson } from '@/components/ui/as-json'
import { EmptyState, PageHeading } from '@/components/ui/layout'
import { Link } from '@/components/ui/link'
import { Pager } from '@/components/ui/pager'
import { auditQuery, filtersOf } from '@/lib/api/audits/filters'
import { readerOf } from '@/lib/api/audits/reading'
import { listAudits } from '@/lib/audits/views/list'
import { commissionPath, withQuery } from '@/lib/core/paths'
import { latestEdition } from '@/lib/queries/edition'
import { pageNumber, readPageQuery, type SearchParams, sliceOf } from '@/lib/queries/input'
import { siteBureau } from '@/lib/runs/site-context'

export const metadata: Metadata = { title: 'Audits' }

const NO_ROWS = { offset: 0, limit: 0 }

export default async function AuditsPage({
  searchParams,
}: {
  searchParams: SearchParams
}): Promise<ReactNode> {
  const bureau = siteBureau()
  const asked = readPageQuery(auditQuery(bureau.config.publicUrl).and(pageNumber), await searchParams)
  if (typeof asked === 'string') return <BadAddress problem={asked} back="/audits" />
  const { page, ...query } = asked
  const reader = readerOf(bureau)
  const counted = !query.kind && !query.subject && (await listAudits(reader, filtersOf(query), NO_ROWS))
  const kind = counted ? openingKinds(counted.kinds) : query.kind
  const [{ audits, total, kinds }, edition] = await Promise.all([
    listAudits(reader, filtersOf({ ...query, kind }), sliceOf(page)),
    latestEdition(bureau.db),
  ])
  const everything = (
    <Link href="/audits" className="link">
      Clear the filters
    </Link>
  )
  return (
    <>
      <Dateline edition={edition} />
      <PageHeading title="Audits">
        Signed reports on agent skills and MCP tool lists. Each is of exact content, cites its evidence, and
        is published whatever it finds.{' '}
        <Link href={commissionPath()} className="link">
          Commission an audit
        </Link>
        , or run the same rules on your own machine, free, with{' '}
        <code className="font-mono text-xs whitespace-nowrap text-ink">assay audit PATH</code>.
      </PageHeading>
      <SearchForm query={query} />
      {query.subject && (
        <p className="mt-3 text-sm wrap-anywhere">
          Only those of {query.subject}. {everything}
        </p>
      )}
      <KindTabs query={query} shown={kind} counts={kinds} />
      {total === 0 &&
        (query.q || query.verdict || query.subject ? (
          <EmptyState title="No audit here fits these filters">
            {Object.keys(kinds).length > 0 && 'Another tab has some that do. '}
            {everything}
          </EmptyState>
        ) : (
          <EmptyState title="Nothing of this kind has been audited yet">
            Skills appear here once someone commissions an audit, and the index's tool lists once a nightly
            run has read them.
          </EmptyState>
        ))}
      <AuditTable audits={audits} />
      <Pager
        page={page}
        total={total}
        hrefOf={(to) => withQuery('/audits', { ...spellQuery(query), page: to })}
      />
      <AsJson href={withQuery('/api/v1/audits', spellQuery({ ...query, kind }))}>
        The latest report of each, newest first.
      </AsJson>
    </>
  )
}
