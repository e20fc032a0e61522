import type { ReactNode } from 'react'
import { Problem } from '../ui/layout'

/** Sets apart what exists only in the sandbox. */
export function SandboxPanel({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex min-w-0 flex-col gap-2 rounded-sm border border-dashed border-accent px-4 py-3 text-sm">
      <p className="eyebrow text-accent">Sandbox only · {title}</p>
      {children}
    </div>
  )
}

interface Deed {
  label: string
  run(): void
}

/** Buttons, and beside them what they will do or have done. */
export function Deeds({
  deeds,
  isBusy,
  error,
  children,
}: {
  deeds: Deed[]
  isBusy: boolean
  error: Error | null
  children: ReactNode
}): ReactNode {
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        {deeds.map(({ label, run }, place) => (
          // Keyed by place, so that a button keeps the focus when its label changes.
          <button
            key={place}
            type="button"
            aria-disabled={isBusy}
            onClick={() => isBusy || run()}
            className="button"
          >
            {label}
          </button>
        ))}
        <p aria-live="polite" className="min-w-48 flex-1 text-xs leading-relaxed text-muted">
          {children}
        </p>
      </div>
      <div aria-live="polite" className="empty:hidden">
        {error && <Problem>{error.message}</Problem>}
      </div>
    </>
  )
}
