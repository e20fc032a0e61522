import type { ReactNode } from 'react'
import { listPath } from '@/lib/core/paths'
import { CHANGES } from '@/lib/policy/changes'
import { type ListRule, TIE_RULE } from '@/lib/policy/list-entries'
import { LIST_RULES, LISTS } from '@/lib/policy/lists'
import { Section } from '../ui/layout'
import { Link } from '../ui/link'
import { Entries, Prose, Topic } from '../ui/prose'

function Rules({ lists }: { lists: ListRule[] }): ReactNode {
  const entries = lists.map(({ id, title, rule }) => ({
    id: `list-${id}`,
    term: (
      <Link href={listPath(id)} className="link">
        {title}
      </Link>
    ),
    definition: rule,
  }))
  return <Entries entries={entries} />
}

export function ListRules(): ReactNode {
  const byCategory = LISTS.filter(({ group }) => group === 'category')
  const { changes, quotes } = CHANGES.rotation
  return (
    <Section id="lists" title="Lists and changes">
      <Prose>
        <p>
          Each run makes every list by its rule, up to {LIST_RULES.length} services long. {TIE_RULE} No list
          reads an owner's profile, a reply or a commissioned audit, and being on one earns no points.
        </p>
      </Prose>
      <Rules lists={LISTS.filter((list) => !byCategory.includes(list))} />
      <details className="mt-3">
        <summary className="text-sm text-accent">The {byCategory.length} lists by category</summary>
        <Rules lists={byCategory} />
      </details>
      <Topic id="changes" title="What counts as a change">
        <Prose>
          <p>
            A run records each change of tier, and compares each endpoint that it confirmed with the last time
            that it was confirmed, however long ago. Changes are kept for {CHANGES.keptDays} days.
          </p>
          <ul>
            <li>
              <strong>Wallet:</strong> a quote names an address that the one before did not, or drops one.
              When that has happened {changes} times within {quotes} quotes, we say once that the wallet
              rotates, and report no more until it settles.
            </li>
            <li>
              <strong>Price:</strong> the amount quoted in one token on one network differs, or becomes a
              ceiling.
            </li>
            <li>
              <strong>Tools:</strong> an MCP server's tools, their definitions or its instructions differ, or
              the names or descriptions of an A2A agent's skills.
            </li>
          </ul>
          <p>
            A first sighting is no change. Nor is a night's outage, a new order, an address's case, a tool
            list that was gated or cut short, or a listing's own terms. Anyone can list any address with any
            method and example. A change that those could explain is reported as uncertain, and puts no
            service on a list. We pass over what came from another site, unless the service itself listed that
            address or used to answer there.
          </p>
        </Prose>
      </Topic>
    </Section>
  )
}
