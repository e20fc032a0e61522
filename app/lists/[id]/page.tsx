import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { ListTable } from '@/components/lists/list-table'
import { AwaitingFirstRun, Dateline } from '@/components/shell/dateline'
import { JsonLink } from '@/components/ui/as-json'
import { EmptyState, PageHeading } from '@/components/ui/layout'
import { Link } from '@/components/ui/link'
import { RulesLink } from '@/components/ui/rule'
import { previewOfList } from '@/lib/api/previews/metadata'
import { comparePath, feedPath, listPath } from '@/lib/core/paths'
import { TIE_RULE } from '@/lib/policy/list-entries'
import { findList, LIST_RULES } from '@/lib/policy/lists'
import { latestEdition } from '@/lib/queries/edition'
import { readList } from '@/lib/queries/lists'
import { siteContext } from '@/lib/runs/site-context'
import { COMPARISON } from '@/lib/scoring/comparison/rules'

interface Props {
  params: Promise<{ id: string }>
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const list = findList((await params).id)
  return list ? { title: list.title, ...previewOfList(list) } : { title: 'List' }
}

export default async function ListPage({ params }: Props): Promise<ReactNode> {
  const list = findList((await params).id)
  if (!list) notFound()
  const { db } = siteContext()
  const edition = await latestEdition(db)
  const view = edition && (await readList(db, edition, list, { offset: 0, limit: LIST_RULES.length }))
  const leaders = view?.entries.slice(0, COMPARISON.maxServices).map(({ service }) => service.id) ?? []
  return (
    <>
      <Dateline edition={edition} trail={[['Lists', '/lists']]}>
        {list.title}
      </Dateline>
      <PageHeading title={list.title}>{list.rule}</PageHeading>
      <p className="mt-3 flex flex-wrap gap-x-5 text-sm *:py-1">
        {leaders.length > 1 && (
          <Link href={comparePath(leaders)} className="link">
            Compare the first {leaders.length}
          </Link>
        )}
        <a href={feedPath(listPath(list.id))} className="link">
          Atom feed
        </a>
        <JsonLink href={`/api/v1${listPath(list.id)}`} />
      </p>
      {!view && <AwaitingFirstRun />}
      {view?.total === 0 && <EmptyState title="No service is on this list">{list.whenEmpty}</EmptyState>}
      {view && view.total > 0 && (
        <>
          <ListTable list={list} entries={view.entries} />
          <p className="mt-3 text-xs text-muted">
            {view.total === LIST_RULES.length && `A list ends at its first ${LIST_RULES.length}. `}
            {TIE_RULE} <RulesLink id="lists">How lists are made</RulesLink>
          </p>
        </>
      )}
    </>
  )
}
