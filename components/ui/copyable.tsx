'use client'

import { type ReactNode, useRef, useState } from 'react'

/** Where the browser gives no clipboard, as on plain HTTP, the button selects the text instead. */
export function Copyable({ label, children }: { label: string; children: string }): ReactNode {
  const text = useRef<HTMLElement>(null)
  const [action, setAction] = useState('Copy')
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(children)
      setAction('Copied')
    } catch {
      if (text.current) getSelection()?.selectAllChildren(text.current)
      setAction('Selected')
    }
  }
  return (
    <div className="grid items-baseline gap-x-3 gap-y-1 sm:grid-cols-[4rem_minmax(0,1fr)]">
      <span className="text-xs text-muted">{label}</span>
      <div className="flex items-baseline justify-between gap-3 rounded-sm bg-wash px-3 py-2 text-xs">
        <code ref={text} className="font-mono leading-relaxed break-all select-all">
          {children}
        </code>
        <button type="button" onClick={copy} onBlur={() => setAction('Copy')} className="link shrink-0">
          <span aria-live="polite">{action}</span>
          <span className="sr-only"> {label}</span>
        </button>
      </div>
    </div>
  )
}
