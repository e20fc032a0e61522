import type { ReactNode } from 'react'

export function Prose({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="my-3 space-y-3 text-sm leading-relaxed [&_code]:font-mono [&_code]:text-xs [&_li]:ml-5 [&_li]:list-disc [&_ul]:space-y-1.5">
      {children}
    </div>
  )
}

/** Terms and their definitions, side by side where there is room. */
export function Entries({
  entries,
}: {
  entries: { id: string; term: ReactNode; definition: ReactNode }[]
}): ReactNode {
  return (
    <dl className="text-sm leading-relaxed">
      {entries.map(({ id, term, definition }) => (
        <div
          key={id}
          id={id}
          className="grid gap-x-6 gap-y-1 border-b border-rule py-2.5 target:bg-accent/10 sm:grid-cols-[12rem_minmax(0,1fr)]"
        >
          <dt>{term}</dt>
          <dd>{definition}</dd>
        </div>
      ))}
    </dl>
  )
}

export function Terms({
  prefix,
  terms,
}: {
  prefix: string
  terms: Record<string, { label: string; text: ReactNode }>
}): ReactNode {
  return (
    <Entries
      entries={Object.entries(terms).map(([id, { label, text }]) => ({
        id: `${prefix}-${id}`,
        term: label,
        definition: text,
      }))}
    />
  )
}

export function Topic({
  id,
  title,
  children,
}: {
  id: string
  title: string
  children: ReactNode
}): ReactNode {
  return (
    <div id={id} className="mt-5">
      <h3 className="eyebrow border-b border-ink/70 pb-1.5">{title}</h3>
      {children}
    </div>
  )
}
