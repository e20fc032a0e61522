import type { ReactNode } from 'react'
import { usdOf } from '@/lib/core/money'
import { endpointPath } from '@/lib/core/paths'
import { formatDay } from '@/lib/core/time'
import { describeDrift, networkLabel } from '@/lib/protocols/describe'
import { formatPrice, kindOf } from '@/lib/protocols/x402/options'
import type { EndpointView } from '@/lib/queries/endpoints'
import { Section } from '../ui/layout'
import { Link } from '../ui/link'

export function Terms({ endpoints }: { endpoints: EndpointView[] }): ReactNode {
  const quotes = endpoints.flatMap(({ id, isListed, observation, observedAt }) =>
    isListed && observation?.protocol === 'x402' && observedAt ? [{ id, observedAt, seen: observation }] : [],
  )
  if (quotes.length === 0) return null
  return (
    <Section id="terms" title="Payment terms" aside="As quoted to us. We never pay.">
      <ul className="-mt-2 text-sm">
        {quotes.map(({ id, observedAt, seen }) => (
          <li key={id} className="grid gap-x-6 gap-y-1 border-b border-rule py-2.5 md:grid-cols-2">
            <div className="min-w-0">
              <Link href={endpointPath(id)} className="link font-mono text-xs wrap-anywhere">
                {seen.method} {seen.probedPath}
              </Link>
              <p className={`text-xs ${seen.priceDrift || seen.payToChanged ? 'font-medium' : 'text-muted'}`}>
                Quoted {formatDay(observedAt)} in version {seen.x402Version}; {describeDrift(seen)}.
              </p>
            </div>
            <ul className="min-w-0 space-y-1">
              {seen.options.map((option) => (
                <li key={`${kindOf(option)} ${option.amount} ${option.payTo}`} className="wrap-anywhere">
                  <span className="font-medium">{formatPrice(option)}</span> on {networkLabel(option.network)}
                  <span className="block font-mono text-xs text-muted">
                    {usdOf(option) === null && <span className="block">of {option.asset}</span>}
                    to {option.payTo}
                  </span>
                </li>
              ))}
            </ul>
          </li>
        ))}
      </ul>
    </Section>
  )
}
