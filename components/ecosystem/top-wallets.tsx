import type { ReactNode } from 'react'
import { formatUsdc } from '@/lib/core/money'
import { formatCount } from '@/lib/core/text'
import type { TopWallet } from '@/lib/queries/ecosystem'
import { AtLeast } from '../demand/cells'
import { WalletName } from '../demand/wallet-name'
import { chainLabel, formatShare } from '../ui/format'
import { Section } from '../ui/layout'
import { Rule } from '../ui/rule'
import { FigureHead } from '../ui/table'

export function TopWallets({ wallets }: { wallets: TopWallet[] }): ReactNode {
  return (
    <Section
      id="wallets"
      title="Wallets with the most independent payers"
      aside={
        <>
          A plain count. Scores weigh each payer by its <Rule id="demand-standing">standing</Rule>.
        </>
      }
    >
      {wallets.length === 0 ? (
        <p className="text-sm text-muted">No independent payment was seen in what was read.</p>
      ) : (
        <table className="ledger figures">
          <FigureHead columns={['Wallet', 'Payers', 'Volume', 'Top payer']} />
          <tbody>
            {wallets.map(({ coverage, independent, ...wallet }) => (
              <tr key={`${wallet.network} ${wallet.address}`}>
                <th scope="row">
                  <span className="mr-2 text-xs text-muted">{chainLabel(wallet.network)}</span>
                  <WalletName wallet={wallet} />
                </th>
                <td className="text-right font-semibold">
                  <AtLeast when={coverage < 1} />
                  {formatCount(independent.payers)}
                </td>
                <td className="text-right">
                  <AtLeast when={coverage < 1} />
                  {formatUsdc(independent.volume)}
                </td>
                <td className="text-right text-muted">{formatShare(independent.topPayerShare ?? 0)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Section>
  )
}
