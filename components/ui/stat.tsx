import type { ReactNode } from 'react'

interface Props {
  /** Where its evidence is. */
  href: string
  label: string
  value: ReactNode
  note: string
}

export const STAT_GRID = 'mt-5 grid grid-cols-2 gap-px overflow-hidden rounded-sm border border-rule bg-rule'

export function Stat({ href, label, value, note }: Props): ReactNode {
  return (
    <a href={href} className="min-w-0 bg-card px-4 py-3 hover:bg-wash">
      <span className="eyebrow block">{label}</span>
      <span
        className={`block truncate text-2xl font-semibold tracking-tight ${value == null ? 'text-muted' : ''}`}
      >
        {value ?? '—'}
      </span>
      <span className="block text-xs text-muted">{note}</span>
    </a>
  )
}
