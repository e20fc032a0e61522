import type { ReactNode } from 'react'

/** One part of a report. Each stands apart, since the standard lets none be folded into another. */
export function Block({
  id,
  title,
  aside,
  children,
}: {
  id: string
  title: string
  aside?: string
  children: ReactNode
}): ReactNode {
  return (
    <div id={id} className="min-w-0 text-sm">
      <div className="flex items-baseline justify-between gap-4 border-b border-ink/70 py-2">
        <h3 className="eyebrow">{title}</h3>
        {aside && <span className="text-xs text-muted">{aside}</span>}
      </div>
      {children}
    </div>
  )
}

/** A figure with what it is of. An unknown figure is a dash, never a zero. */
export function Line({
  label,
  value,
  children,
}: {
  label: ReactNode
  value: ReactNode
  children?: ReactNode
}): ReactNode {
  return (
    <dl className="grid grid-cols-[minmax(0,1fr)_auto] gap-x-4 border-b border-rule py-2">
      <dt className="wrap-anywhere">{label}</dt>
      <dd className={`text-right ${value === null ? 'text-muted' : ''}`}>{value ?? '—'}</dd>
      {children && <dd className="col-span-2 text-xs text-muted wrap-anywhere">{children}</dd>}
    </dl>
  )
}

export function Remark({ children }: { children: ReactNode }): ReactNode {
  return <p className="pt-2 text-xs leading-relaxed text-muted">{children}</p>
}
