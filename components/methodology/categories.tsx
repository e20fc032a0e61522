import type { ReactNode } from 'react'
import { withQuery } from '@/lib/core/paths'
import { formatCount, formatPercent, plural } from '@/lib/core/text'
import type { RunSummary } from '@/lib/ratings/summary'
import { CLASSIFIER } from '@/lib/scoring/categories/classify'
import { CATEGORIES } from '@/lib/scoring/categories/taxonomy'
import { Section } from '../ui/layout'
import { Link } from '../ui/link'
import { Entries, Prose } from '../ui/prose'

const BASES = { keywords: 'Classified', inherited: 'Inherited', unclassified: 'Unclassified' } as const

function Shares({
  summary: { endpoints, services, endpointCategories, categories },
}: {
  summary: RunSummary
}): ReactNode {
  const classified = services - (categories.unclassified ?? 0)
  return (
    <>
      <dl className="grid grid-cols-3 gap-px overflow-hidden rounded-sm border border-rule bg-rule">
        {Object.entries(BASES).map(([basis, label]) => {
          const count = endpointCategories[basis as keyof typeof BASES] ?? 0
          return (
            <div key={basis} className="bg-card px-2.5 py-3 sm:px-4">
              <dt className="eyebrow">{label}</dt>
              <dd className="text-xl font-semibold">{formatPercent(count / endpoints)}</dd>
              <dd className="text-xs text-muted">{plural(count, 'endpoint')}</dd>
            </div>
          )
        })}
      </dl>
      <p>
        {formatCount(classified)} of {plural(services, 'service')} ({formatPercent(classified / services)})
        have a category.
      </p>
    </>
  )
}

export function CategoryRules({ summary }: { summary: RunSummary | undefined }): ReactNode {
  const entries = CATEGORIES.map(({ id, label, definition }) => ({
    id: `category-${id}`,
    term: (
      <>
        <Link href={withQuery('/', { category: id })} className="link">
          {label}
        </Link>{' '}
        {summary && <span className="text-xs text-muted">{formatCount(summary.categories[id] ?? 0)}</span>}
      </>
    ),
    definition,
  }))
  return (
    <Section
      id="categories"
      title="Categories"
      aside={
        <a href="/themes.jsonld" className="link">
          As DCAT themes
        </a>
      }
    >
      <Prose>
        <p>{CLASSIFIER.summary} A category rests on the publisher's own words, and earns no points.</p>
        {summary?.endpoints ? (
          <Shares summary={summary} />
        ) : (
          <p className="text-muted">The shares appear once a run has published some endpoints.</p>
        )}
      </Prose>
      <details>
        <summary className="text-sm text-accent">The {CATEGORIES.length} categories</summary>
        <Entries entries={entries} />
      </details>
    </Section>
  )
}
