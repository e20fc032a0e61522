import type { ReactNode } from 'react'
import { Copyable } from '../ui/copyable'

export function Secret({ secret, children }: { secret: string; children?: ReactNode }): ReactNode {
  return (
    <div className="space-y-3 rounded-sm border border-accent px-4 py-3 text-sm leading-relaxed">
      <p>
        <strong className="font-semibold">Keep this secret.</strong> Your receiver checks each signature with
        it, and we will not show it again.
      </p>
      <Copyable label="Secret">{secret}</Copyable>
      {children}
    </div>
  )
}
