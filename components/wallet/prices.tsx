import type { ReactNode } from 'react'
import { groupBy } from '@/lib/core/collections'
import { formatUsdc, usdcAsDollars } from '@/lib/core/money'
import { endpointPath } from '@/lib/core/paths'
import { formatCount } from '@/lib/core/text'
import type { PriceMatch } from '@/lib/graph/report'
import { AtLeast, RulesLink } from '../demand/parts'
import { Section } from '../ui/layout'
import { Link } from '../ui/link'
import { FigureHead } from '../ui/table'

function Endpoints({ endpoints }: Pick<PriceMatch, 'endpoints'>): ReactNode {
  return (
    <div className="text-xs text-muted wrap-anywhere">
      {endpoints.length === 0 && 'It fits no price of a credited service.'}
      {endpoints.length > 1 && 'Shared: the chain does not say which of these was paid for.'}
      {[...groupBy(endpoints, ({ service }) => service)].map(([service, own]) => (
        <p key={service} className="flex flex-wrap gap-x-2 leading-6">
          {service}
          {own.map(({ id }) => (
            <Link key={id} href={endpointPath(id)} className="link">
              endpoint {id}
            </Link>
          ))}
        </p>
      ))}
    </div>
  )
}

export function Prices({ prices, isLowerBound }: { prices: PriceMatch[]; isLowerBound: boolean }): ReactNode {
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
                  <Endpoints endpoints={endpoints} />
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
