import type { ReactNode } from 'react'

/** Sets apart what exists only in the sandbox. */
export function SandboxPanel({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex min-w-0 flex-col gap-2 rounded-sm border border-dashed border-accent px-4 py-3 text-sm">
      <p className="eyebrow text-accent">Sandbox only · {title}</p>
      {children}
    </div>
  )
}
