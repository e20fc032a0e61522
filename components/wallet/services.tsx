import type { ReactNode } from 'react'
import { groupBy } from '@/lib/core/collections'
import { servicePath } from '@/lib/core/paths'
import { TIES, type WalletReport } from '@/lib/graph/report'
import { Section } from '../ui/layout'
import { Link } from '../ui/link'
import { Entries } from '../ui/prose'
import { Rule, RulesLink } from '../ui/rule'

export function WalletServices({ services }: Pick<WalletReport, 'services'>): ReactNode {
  const entries = [...groupBy(services, ({ tie }) => tie)].map(([tie, tied]) => ({
    id: `services-${tie}`,
    term: <Rule id={`tie-${tie}`}>{TIES[tie].label}</Rule>,
    definition: (
      <>
        <ul className="flex flex-wrap gap-x-4">
          {tied.map(({ id }) => (
            <li key={id} className="min-w-0 wrap-anywhere">
              <Link href={`${servicePath(id)}#demand`} className="link">
                {id}
              </Link>
            </li>
          ))}
        </ul>
        <span className="text-xs text-muted">{TIES[tie].text}</span>
      </>
    ),
  }))
  return (
    <Section id="services" title="Services that name it" aside={<RulesLink id="demand-credit" />}>
      <Entries entries={entries} />
    </Section>
  )
}
