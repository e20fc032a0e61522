import type { ReactNode } from 'react'
import { ORDER_TERMS } from '@/lib/policy/orders'

const HEADINGS: Record<keyof typeof ORDER_TERMS, string> = {
  bought: 'What you buy',
  publication: 'It will be public',
  preview: 'The author sees it first',
  rank: 'What you cannot buy',
}

export function Terms(): ReactNode {
  return (
    <dl className="space-y-3 text-sm leading-relaxed">
      {Object.entries(HEADINGS).map(([term, heading]) => (
        <div key={term}>
          <dt className="font-medium">{heading}</dt>
          <dd className="text-muted">{ORDER_TERMS[term as keyof typeof HEADINGS]}</dd>
        </div>
      ))}
    </dl>
  )
}
