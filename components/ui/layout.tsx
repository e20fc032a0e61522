import type { ReactNode } from 'react'

export const COLUMNS = 'mt-4 grid items-start gap-x-12 gap-y-6 lg:grid-cols-2'
export const REMARK = 'text-sm leading-relaxed text-muted'

export function PageHeading({ title, children }: { title: ReactNode; children?: ReactNode }): ReactNode {
  return (
    <div>
      <h1 className="text-2xl font-semibold tracking-tight wrap-anywhere sm:text-[1.75rem]">{title}</h1>
      {children && (
        <p className="mt-1.5 max-w-3xl text-sm leading-relaxed text-muted wrap-anywhere">{children}</p>
      )}
    </div>
  )
}

export function Section({
  id,
  title,
  aside,
  children,
}: {
  id: string
  title: string
  aside?: ReactNode
  children: ReactNode
}): ReactNode {
  return (
    <section id={id} aria-labelledby={`${id}-title`} className="mt-10 min-w-0">
      <div className="mb-3 flex flex-wrap items-baseline justify-between gap-x-4 gap-y-1 border-t-2 border-ink pt-2">
        <h2 id={`${id}-title`} className="text-base font-semibold">
          {title}
        </h2>
        {aside && <div className="text-xs text-muted">{aside}</div>}
      </div>
      {children}
    </section>
  )
}

/** Says why there is nothing, and what to do about it. */
export function EmptyState({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="my-4 rounded-sm border border-dashed border-edge px-6 py-10 text-center">
      <p className="font-medium wrap-anywhere">{title}</p>
      <p className="mx-auto mt-1 max-w-lg text-sm leading-relaxed text-muted wrap-anywhere">{children}</p>
    </div>
  )
}

export function Facts({ facts }: { facts: [label: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="grid grid-cols-[5.5rem_minmax(0,1fr)] gap-x-3 gap-y-1 text-sm">
      {facts.map(([label, value], index) => (
        <div key={index} className="contents">
          <dt className="text-muted">{label}</dt>
          <dd className="wrap-anywhere">{value}</dd>
        </div>
      ))}
    </dl>
  )
}

/** A figure with its sample size underneath. An unknown figure is a dash, never a zero. */
export function Figure({
  value,
  note,
  isStrong = false,
}: {
  value: ReactNode | null
  note?: ReactNode
  isStrong?: boolean
}): ReactNode {
  return (
    <>
      <span className={`block ${value === null ? 'text-muted' : isStrong ? 'font-semibold' : ''}`}>
        {value ?? '—'}
      </span>
      {note && <span className="block text-xs whitespace-nowrap text-muted">{note}</span>}
    </>
  )
}

export function Code({ children }: { children: string }): ReactNode {
  return (
    <pre className="rounded-sm bg-wash px-3 py-2 font-mono text-xs leading-relaxed whitespace-pre-wrap wrap-anywhere">
      {children}
    </pre>
  )
}

/** Why something that the reader asked for did not happen. */
export function Problem({ children }: { children: ReactNode }): ReactNode {
  return <p className="rounded-sm border border-failing px-4 py-3 text-failing wrap-anywhere">{children}</p>
}

export function Note({ children }: { children: ReactNode }): ReactNode {
  return <p className="mt-3 rounded-sm bg-wash px-3 py-2 text-sm leading-relaxed">{children}</p>
}

/** Says that what the reader asked for has happened. */
export function Done({ children }: { children: ReactNode }): ReactNode {
  return <p className="text-reliable">{children}</p>
}
