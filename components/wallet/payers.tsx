import type { ReactNode } from 'react'
import { type Query, withQuery } from '@/lib/core/paths'
import { plural } from '@/lib/core/text'
import { DEMAND, EXCLUSIONS, type ExclusionRule } from '@/lib/graph/rules'
import type { PayerView, PurchaseView } from '@/lib/queries/payers'
import { formatStanding } from '../demand/format'
import { Section } from '../ui/layout'
import { Link } from '../ui/link'
import { Pager } from '../ui/pager'
import { Rule } from '../ui/rule'
import { PayerTable, PurchaseTable } from './dealings'
import type { ChainView } from './explorer'

interface Paged {
  chain: ChainView
  path: string
  /** `page` is that of its payers, and `paid` that of the wallets that it paid. */
  query: { page: number; paid: number; rule?: ExclusionRule }
  total: number
}

function hrefOf({ path, query }: Paged, change: Query, section: string): string {
  const kept = Object.entries({ ...query, ...change }).filter(([, value]) => value !== 1)
  return `${withQuery(path, Object.fromEntries(kept))}#${section}`
}

export function Payers({ payers, ...paged }: Paged & { payers: PayerView[] }): ReactNode {
  const { chain, query, total } = paged
  return (
    <Section
      id="payers"
      title="Payers"
      aside={
        <>
          The largest first, each with its <Rule id="demand-standing">standing</Rule>
        </>
      }
    >
      {query.rule && (
        <p className="mb-2 text-sm">
          {total === 0 ? 'No payer has' : 'Only those with'} payments excluded as “
          {EXCLUSIONS[query.rule].label}”.{' '}
          <Link href={hrefOf(paged, { rule: undefined, page: 1 }, 'payers')} className="link">
            Show every payer
          </Link>
        </p>
      )}
      {total === 0 && !query.rule && (
        <p className="text-sm text-muted">No x402 payment was seen in this window.</p>
      )}
      {payers.length > 0 && <PayerTable chain={chain} payers={payers} />}
      <Pager
        label="Pages of payers"
        page={query.page}
        total={total}
        hrefOf={(page) => hrefOf(paged, { page }, 'payers')}
      />
    </Section>
  )
}

export function Purchases({
  standing,
  purchases,
  ...paged
}: Paged & { standing: number; purchases: PurchaseView[] }): ReactNode {
  const { chain, query, total } = paged
  const { threshold } = DEMAND.standing
  return (
    <Section
      id="paid"
      title="As a payer"
      aside={`It was seen paying ${plural(total, 'wallet')} in the window`}
    >
      <p className="mb-2 text-sm leading-relaxed">
        <strong className="font-semibold">
          Its <Rule id="demand-standing">standing</Rule> is {formatStanding(standing)}.
        </strong>{' '}
        <span className="text-muted">
          That is the most that it weighs in a seller's score, from 0 to 1. It grows with what it spent in{' '}
          {DEMAND.historyDays} days, with how many sellers and on how many days, and is less with a seller
          where its payments were excluded. A payer “of standing” has {threshold}.
        </span>
      </p>
      {purchases.length > 0 && <PurchaseTable chain={chain} purchases={purchases} />}
      <Pager
        label="Pages of wallets"
        page={query.paid}
        total={total}
        hrefOf={(paid) => hrefOf(paged, { paid }, 'paid')}
      />
    </Section>
  )
}
