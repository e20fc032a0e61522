import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { BadAddress } from '@/components/shell/bad-address'
import { AwaitingFirstRun, Dateline } from '@/components/shell/dateline'
import { AsJson } from '@/components/ui/as-json'
import { chainLabel, shortAddress } from '@/components/ui/format'
import { PageHeading } from '@/components/ui/layout'
import { WalletDemand } from '@/components/wallet/demand'
import { WalletGraph } from '@/components/wallet/graph'
import { graphOf } from '@/components/wallet/graph-model'
import { Payers, Purchases } from '@/components/wallet/payers'
import { Prices } from '@/components/wallet/prices'
import { WalletServices } from '@/components/wallet/services'
import { Transfers } from '@/components/wallet/transfers'
import { explorerUrl, readWalletId, type WalletId, walletPath } from '@/lib/core/paths'
import { latestEdition } from '@/lib/queries/edition'
import { payerFilters } from '@/lib/queries/filters'
import { pageNumber, readPageQuery, type SearchParams, sliceOf } from '@/lib/queries/input'
import { listPayers, listPurchases } from '@/lib/queries/payers'
import { findWallet, listLatestTransfers, readDrawnVolumes, readMatchedUrls } from '@/lib/queries/wallet'
import { siteContext } from '@/lib/runs/site-context'

interface Props {
  params: Promise<WalletId>
  searchParams: SearchParams
}

const pageQuery = payerFilters.extend({ ...pageNumber.shape, paid: pageNumber.shape.page })

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const id = readWalletId(await params)
  return {
    title: typeof id === 'string' ? 'Wallet' : `${shortAddress(id.address)} on ${chainLabel(id.network)}`,
  }
}

export default async function WalletPage({ params, searchParams }: Props): Promise<ReactNode> {
  const given = await params
  const id = readWalletId({
    network: decodeURIComponent(given.network),
    address: decodeURIComponent(given.address),
  })
  if (typeof id === 'string') notFound()
  const { config, db } = siteContext()
  const edition = await latestEdition(db)
  const dateline = (
    <Dateline edition={edition} trail={[['Ecosystem', '/ecosystem']]}>
      Wallet on {chainLabel(id.network)}
    </Dateline>
  )
  if (!edition) {
    return (
      <>
        {dateline}
        <AwaitingFirstRun />
      </>
    )
  }
  const wallet = await findWallet(db, edition, id)
  if (!wallet) notFound()
  const path = walletPath(id)
  const query = readPageQuery(pageQuery, await searchParams)
  if (typeof query === 'string') return <BadAddress problem={query} back={path} />

  const [payers, purchases, transfers, independent, urls] = await Promise.all([
    listPayers(db, edition, { ...id, rule: query.rule }, sliceOf(query.page)),
    listPurchases(db, edition, id, sliceOf(query.paid)),
    listLatestTransfers(db, wallet),
    readDrawnVolumes(db, edition, wallet),
    readMatchedUrls(db, wallet),
  ])
  const { report, standing } = wallet
  const chain = { network: id.network, isLive: config.mode === 'live' }
  const explorer = chain.isLive && explorerUrl(id.network, 'address', id.address)
  return (
    <>
      {dateline}
      <PageHeading title={<span className="block font-mono text-lg sm:text-xl">{id.address}</span>}>
        {report ? 'A wallet that takes USDC' : 'A payer of USDC'} on {chainLabel(id.network)}.{' '}
        {report
          ? 'Its demand is counted once, however many services name it.'
          : 'No service lists or quotes it.'}{' '}
        {explorer && (
          <a href={explorer} rel="noreferrer" className="link">
            See it in a block explorer
          </a>
        )}
      </PageHeading>
      {report && <WalletServices services={report.services} />}
      {report && <WalletDemand wallet={wallet} report={report} />}
      {report && report.coverage > 0 && report.funnel.transfers.count > 0 && (
        <>
          {report.funnel.payments.count > 0 && (
            <WalletGraph graph={graphOf(id.address, report, independent)} />
          )}
          <Payers chain={chain} path={path} query={query} {...payers} />
          <div className="grid gap-x-12 lg:grid-cols-2">
            <Prices prices={report.prices} urls={urls} isLowerBound={report.coverage < 1} />
            <Transfers chain={chain} transfers={transfers} total={report.funnel.transfers.count} />
          </div>
        </>
      )}
      {standing !== null && (
        <Purchases chain={chain} path={path} query={query} standing={standing} {...purchases} />
      )}
      <AsJson href={`/api/v1${path}`} isAboutSomeone />
    </>
  )
}
