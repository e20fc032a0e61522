import type { Metadata } from 'next'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { AddForm, Offered } from '@/components/compare/adder'
import { type Address, hrefOf } from '@/components/compare/address'
import { Cautions } from '@/components/compare/cautions'
import { Grounds } from '@/components/compare/grounds'
import { Omissions } from '@/components/compare/omissions'
import { Said } from '@/components/compare/said'
import { Summary } from '@/components/compare/summary'
import { ComparisonTable } from '@/components/compare/table'
import { BadAddress } from '@/components/shell/bad-address'
import { AwaitingFirstRun, Dateline } from '@/components/shell/dateline'
import { ComparedTrendCharts } from '@/components/trends/of-comparison'
import { AsJson } from '@/components/ui/as-json'
import { PageHeading } from '@/components/ui/layout'
import { comparePath } from '@/lib/core/paths'
import { cleanText } from '@/lib/core/text'
import type { TrendWindow } from '@/lib/core/trend-windows'
import { readPastedService } from '@/lib/policy/fields'
import { loadComparison } from '@/lib/queries/compare'
import { chooseServices, readNames } from '@/lib/queries/compare-choice'
import { offerServices } from '@/lib/queries/compare-offers'
import { type Edition, latestEdition } from '@/lib/queries/edition'
import { serviceFilters } from '@/lib/queries/filters'
import { followService } from '@/lib/queries/follow-service'
import { readPageQuery, type SearchParams } from '@/lib/queries/input'
import { listTrends } from '@/lib/queries/trends'
import { trendQuery } from '@/lib/queries/trends-runs'
import { siteBureau } from '@/lib/runs/site-context'
import { COMPARISON } from '@/lib/scoring/comparison/rules'

/** Room for any URL. A search has a lower limit, and says so. */
const MAX_TYPED = 4096

interface Props {
  searchParams: SearchParams
}

interface Asked {
  edition: Edition
  names: string[]
  window: TrendWindow
  typed: string
}

export async function generateMetadata({ searchParams }: Props): Promise<Metadata> {
  const names = readNames((await searchParams).services)
  const title = 'Compare services'
  if (typeof names === 'string' || names.length === 0) return { title }
  // There is a comparison for every four services, and none is worth a place in a search engine.
  const canonical = comparePath(names.slice(0, COMPARISON.maxServices))
  return { title, robots: { index: false }, alternates: { canonical } }
}

/** A host or a URL names one service, which needs no choosing. */
async function findPasted(edition: Edition, typed: string): Promise<string | null> {
  const { db, config } = siteBureau()
  const id = readPastedService(typed, config.publicUrl)
  const lookup = id === null ? null : await followService(db, edition, id)
  return lookup?.found === 'rated' ? lookup.service.id : null
}

async function Compared({ edition, names, window, typed }: Asked): Promise<ReactNode> {
  const { db, now } = siteBureau()
  const { services, omitted } = await chooseServices(db, edition, names)
  const address: Address = { ids: services.map(({ id }) => id), window }
  const { ids } = address
  const pasted = typed && (await findPasted(edition, typed))
  if (pasted) redirect(hrefOf({ window, ids: [...ids, pasted] }))

  const search = serviceFilters.shape.q.safeParse(typed)
  const [comparison, trends, offers] = await Promise.all([
    loadComparison(db, edition, services, now()),
    listTrends(db, edition, services, window),
    ids.length < COMPARISON.maxServices ? offerServices(db, edition, services, search.data) : null,
  ])
  const { verdicts } = comparison
  const offered = offers && <Offered address={address} offers={offers} />
  const isChoosing = !verdicts || offers?.kind === 'found'
  return (
    <>
      {verdicts ? (
        <Summary text={verdicts.summary} ids={ids} />
      ) : (
        <p className="mt-1.5 max-w-3xl text-sm leading-relaxed text-muted wrap-anywhere">
          {ids[0]
            ? `Add a service to compare with ${ids[0]}.`
            : `Choose 2 to ${COMPARISON.maxServices} services.`}{' '}
          We say which leads on each measure, and when they are statistically tied or the evidence is too thin
          to tell.
        </p>
      )}
      <Cautions services={comparison.services} />
      <Omissions omitted={omitted} address={address} />
      <AddForm
        address={address}
        typed={typed}
        problem={search.error && `A search ${search.error.issues[0]?.message}.`}
      />
      {isChoosing && offered}
      {ids.length > 0 && (
        <>
          <ComparisonTable
            {...comparison}
            without={(id) => hrefOf({ window, ids: ids.filter((one) => one !== id) })}
          />
          <Said services={comparison.services} />
        </>
      )}
      {verdicts && (
        <>
          {!isChoosing && offered}
          <ComparedTrendCharts trends={trends} />
          <Grounds verdicts={verdicts} />
          <AsJson href={`/api/v1${comparePath(ids)}`} />
        </>
      )}
    </>
  )
}

export default async function ComparePage({ searchParams }: Props): Promise<ReactNode> {
  const { services, add, ...rest } = await searchParams
  const [names, query] = [readNames(services), readPageQuery(trendQuery, rest)]
  if (typeof names === 'string') return <BadAddress problem={names} back="/compare" />
  if (typeof query === 'string') return <BadAddress problem={query} back={comparePath(names)} />
  const edition = await latestEdition(siteBureau().db)
  return (
    <>
      <Dateline edition={edition} />
      <PageHeading title="Compare services" />
      {edition ? (
        <Compared
          edition={edition}
          names={names}
          window={query.window}
          typed={cleanText([add].flat().at(-1), MAX_TYPED)}
        />
      ) : (
        <AwaitingFirstRun />
      )}
    </>
  )
}
