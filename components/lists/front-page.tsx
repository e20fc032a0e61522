import type { ReactNode } from 'react'
import { listPath } from '@/lib/core/paths'
import { formatFigure, LIST_GROUPS } from '@/lib/policy/list-entries'
import type { ListView } from '@/lib/queries/lists'
import { ServiceMarks } from '../replies/service-marks'
import { Section } from '../ui/layout'
import { Link } from '../ui/link'
import { ServiceName } from '../ui/service-name'

function Preview({ view: { list, total, entries } }: { view: ListView }): ReactNode {
  return (
    <div className="min-w-0">
      <div className="flex items-baseline justify-between gap-x-3 border-b border-ink/70 pb-1.5">
        <h3 className="text-sm font-semibold">
          <Link href={listPath(list.id)} className="link">
            {list.title}
          </Link>{' '}
          {total > 0 && <span className="text-xs font-normal text-muted">{total}</span>}
        </h3>
        {total > 0 && <span className="eyebrow text-right">{list.figure}</span>}
      </div>
      {total === 0 ? (
        <p className="mt-2 text-xs leading-relaxed text-muted">{list.whenEmpty}</p>
      ) : (
        <ol className="text-sm">
          {entries.map(({ position, service, grounds }) => (
            <li
              key={position}
              className="grid grid-cols-[1.25rem_minmax(0,1fr)_fit-content(40%)] border-b border-rule py-2"
            >
              <span className="text-muted">{position}</span>
              <ServiceName service={service} />
              <span className="pl-3 text-right font-semibold wrap-anywhere">{formatFigure(grounds)}</span>
              <span className="col-span-2 col-start-2 text-xs text-muted wrap-anywhere">
                {grounds.text}
                <ServiceMarks service={service} />
              </span>
            </li>
          ))}
        </ol>
      )}
    </div>
  )
}

/** The categories with nothing to show are named in one line, or they would fill the page. */
function EmptyCategories({ views }: { views: ListView[] }): ReactNode {
  return (
    <div className="mt-6 text-xs text-muted">
      <p>These are empty, since no service in their category is Live, Reliable or Proven:</p>
      <ul className="mt-1 flex flex-wrap gap-x-4">
        {views.map(({ list }) => (
          <li key={list.id}>
            <Link href={listPath(list.id)} className="link inline-block py-1">
              {list.title}
            </Link>
          </li>
        ))}
      </ul>
    </div>
  )
}

export function FrontPage({ views }: { views: ListView[] }): ReactNode {
  return Object.entries(LIST_GROUPS).map(([group, title]) => {
    const own = views.filter(({ list }) => list.group === group)
    const folded = own.filter(({ total }) => group === 'category' && total === 0)
    return (
      <Section key={group} id={group} title={title}>
        <div className={`grid gap-x-10 gap-y-7 md:grid-cols-2 ${own.length > 2 ? 'xl:grid-cols-3' : ''}`}>
          {own.map((view) => !folded.includes(view) && <Preview key={view.list.id} view={view} />)}
        </div>
        {folded.length > 0 && <EmptyCategories views={folded} />}
      </Section>
    )
  })
}
