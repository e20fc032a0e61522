import type { ReactNode } from 'react'
import { formatUsdc, usdcAsDollars } from '@/lib/core/money'
import { endpointPath } from '@/lib/core/paths'
import { formatCount } from '@/lib/core/text'
import type { PriceMatch } from '@/lib/graph/report'
import { AtLeast } from '../demand/cells'
import { Section } from '../ui/layout'
import { Link } from '../ui/link'
import { RulesLink } from '../ui/rule'
import { FigureHead } from '../ui/table'

interface Props {
  prices: PriceMatch[]
  urls: Map<number, string>
  isLowerBound: boolean
}

const SHOWN_AT_ONCE = 3

function Endpoints({ endpoints, urls }: Pick<PriceMatch & Props, 'endpoints' | 'urls'>): ReactNode {
  const links = endpoints.map(({ id, service }) => (
    <Link key={id} href={endpointPath(id)} className="link line-clamp-2 font-mono leading-6 wrap-anywhere">
      {urls.get(id) ?? service}
    </Link>
  ))
  return (
    <div className="text-xs text-muted">
      {endpoints.length === 0 && 'It fits no price of a credited service.'}
      {endpoints.length > 1 && 'Shared: the chain does not say which of these was paid for.'}
      {links.slice(0, SHOWN_AT_ONCE)}
      {links.length > SHOWN_AT_ONCE && (
        <details>
          <summary className="leading-6 text-accent">More</summary>
          {links.slice(SHOWN_AT_ONCE)}
        </details>
      )}
    </div>
  )
}

export function Prices({ prices, urls, isLowerBound }: Props): ReactNode {
  return (
    <Section id="prices" title="Price matches" aside={<RulesLink id="demand-credit" />}>
      {prices.length === 0 ? (
        <p className="text-sm text-muted">
          No independent payment was seen, so there is none to match to a price.
        </p>
      ) : (
        <table className="ledger figures">
          <FigureHead columns={['Amount, and the prices it fits', 'Count', 'Volume']} />
          <tbody>
            {prices.map(({ amount, count, volume, endpoints }) => (
              <tr key={amount}>
                <th scope="row">
                  <span className="font-medium">${usdcAsDollars(amount)}</span>
                  <Endpoints endpoints={endpoints} urls={urls} />
                </th>
                <td className="text-right">
                  <AtLeast when={isLowerBound} />
                  {formatCount(count)}
                </td>
                <td className="text-right">
                  <AtLeast when={isLowerBound} />
                  {formatUsdc(volume)}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Section>
  )
}
