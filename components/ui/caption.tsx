import type { ReactNode } from 'react'

interface Key {
  name: string
  colour: string
}

interface Props {
  title: string
  lines?: Key[]
  dashed?: Key[]
  areas?: (Key & { outline?: string })[]
  /** Further keys. */
  children?: ReactNode
}

/** A chart's title and legend. */
export function Caption({ title, lines = [], dashed = [], areas = [], children }: Props): ReactNode {
  return (
    <figcaption className="mb-1 flex flex-wrap items-baseline gap-x-3 text-xs text-muted">
      <span className="mr-auto text-sm font-medium text-ink max-sm:w-full">{title}</span>
      {[...lines, ...dashed].map((line) => (
        <span key={line.name} className="inline-flex items-center gap-1">
          <span
            style={{ borderColor: line.colour }}
            className={`w-3.5 border-t-2 ${dashed.includes(line) ? 'border-dotted' : ''}`}
          />
          {line.name}
        </span>
      ))}
      {areas.map(({ name, colour, outline }) => (
        <span key={name} className="inline-flex items-baseline gap-1">
          <span
            style={{ background: colour, border: outline && `1px solid ${outline}` }}
            className="size-2.5"
          />
          {name}
        </span>
      ))}
      {children}
    </figcaption>
  )
}
