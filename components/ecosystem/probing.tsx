import type { ReactNode } from 'react'
import { servicePath, withQuery } from '@/lib/core/paths'
import { formatCount, plural } from '@/lib/core/text'
import type { BlockedHost, RunSummary } from '@/lib/ratings/summary'
import { formatShare } from '../ui/format'
import { Section } from '../ui/layout'
import { Link } from '../ui/link'
import { Pager } from '../ui/pager'
import { RulesLink } from '../ui/rule'

export function PriceDrift({ prices }: Pick<RunSummary, 'prices'>): ReactNode {
  return (
    <Section id="prices" title="Live prices against listed ones" aside={<RulesLink id="signal-termsMatch" />}>
      {prices?.compared ? (
        <p className="text-sm leading-relaxed">
          In the last run, {formatCount(prices.differing)} of {plural(prices.compared, 'paid endpoint')} (
          {formatShare(prices.differing / prices.compared)}) quoted a price other than the listed one.{' '}
          <span className="text-muted">
            Only endpoints that answered and have a listed price are compared. Listings lag, and some prices
            depend on input. Each service's page shows both.
          </span>
        </p>
      ) : (
        <p className="text-sm text-muted">
          Unknown:{' '}
          {prices ? 'no live quote had a listed price to compare with.' : 'this run did not count them.'}
        </p>
      )}
    </Section>
  )
}

export function BlockedHosts({
  hosts,
  page,
  total,
}: {
  hosts: BlockedHost[]
  page: number
  total: number
}): ReactNode {
  return (
    <Section id="robots" title="Hosts left unprobed for robots.txt" aside={<RulesLink id="contact" />}>
      <p className="text-sm leading-relaxed">
        {total === 0 ? 'No host' : plural(total, 'host')} {total > 1 ? 'forbid' : 'forbids'} every probe.{' '}
        <span className="text-muted">Such a host stays in the index, and nothing counts against it.</span>
      </p>
      <ul className="mt-2 grid gap-x-6 sm:grid-cols-2">
        {hosts.map(({ host, service }) => (
          <li key={host} className="min-w-0">
            <Link href={servicePath(service)} className="link font-mono text-xs wrap-anywhere">
              {host}
            </Link>
          </li>
        ))}
      </ul>
      <Pager page={page} total={total} hrefOf={(to) => `${withQuery('/ecosystem', { page: to })}#robots`} />
    </Section>
  )
}
