import { Fragment, type ReactNode } from 'react'
import { formatUsdc } from '@/lib/core/money'
import { formatCount } from '@/lib/core/text'
import type { Amounts } from '@/lib/graph/report'
import { EXCLUSIONS } from '@/lib/graph/rules'
import type { Dealings, PayerView, PurchaseView } from '@/lib/queries/payers'
import { formatStanding } from '../demand/format'
import { WalletLink, WalletName } from '../demand/wallet-name'
import { Figure } from '../ui/layout'
import { FigureHead } from '../ui/table'
import { ExclusionDetails } from './exclusion'
import type { ChainView } from './explorer'

interface Row extends Dealings {
  key: string
  /** The other side of them. */
  party: ReactNode
}

function AmountsCell({ count, volume }: Amounts): ReactNode {
  return (
    <td className="text-right sm:w-36">
      <Figure value={formatCount(count)} note={formatUsdc(volume)} />
    </td>
  )
}

function Table({ chain, heading, rows }: { chain: ChainView; heading: string; rows: Row[] }): ReactNode {
  return (
    <table className="ledger figures">
      <FigureHead columns={[heading, 'Standing', 'Payments', 'Independent']} />
      <tbody>
        {rows.map(({ key, party, standing, payments, independent, exclusions }) => (
          <Fragment key={key}>
            <tr className={exclusions.length > 0 ? '[&>*]:border-b-0 [&>*]:pb-0' : ''}>
              <th scope="row">{party}</th>
              <td className="text-right sm:w-28">
                <Figure value={standing === null ? null : formatStanding(standing)} />
              </td>
              <AmountsCell {...payments} />
              <AmountsCell {...independent} />
            </tr>
            {exclusions.length > 0 && (
              <tr>
                <td colSpan={4} className="max-w-0 space-y-2 pt-1">
                  {exclusions.map((exclusion) => (
                    <ExclusionDetails key={exclusion.rule} chain={chain} exclusion={exclusion} />
                  ))}
                </td>
              </tr>
            )}
          </Fragment>
        ))}
      </tbody>
    </table>
  )
}

export function PayerTable({ chain, payers }: { chain: ChainView; payers: PayerView[] }): ReactNode {
  const rows = payers.map(({ payer, ...dealings }) => ({
    ...dealings,
    key: payer ?? '',
    party: payer ? <WalletLink network={chain.network} address={payer} /> : EXCLUSIONS.payer_unknown.label,
  }))
  return <Table chain={chain} heading="Payer" rows={rows} />
}

export function PurchaseTable({
  chain,
  purchases,
}: {
  chain: ChainView
  purchases: PurchaseView[]
}): ReactNode {
  const rows = purchases.map(({ wallet, ...dealings }) => ({
    ...dealings,
    key: wallet.address,
    party: <WalletName wallet={wallet} />,
  }))
  return <Table chain={chain} heading="Wallet" rows={rows} />
}
