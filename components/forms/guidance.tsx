import type { ReactNode } from 'react'

interface Props {
  /** Steps are numbered, and rules are not. */
  kind: 'steps' | 'rules'
  /** A remark under the list. */
  after?: ReactNode
  /** Each is an `li`. */
  children: ReactNode
}

const KINDS = {
  steps: { title: 'What happens next', List: 'ol', marker: 'list-decimal' },
  rules: { title: 'What counts', List: 'ul', marker: 'list-disc' },
} as const

/** What a reader should know before sending the form beside it. */
export function Guidance({ kind, after, children }: Props): ReactNode {
  const { title, List, marker } = KINDS[kind]
  return (
    <div className="text-sm leading-relaxed">
      <h2 className="font-medium">{title}</h2>
      <List className={`mt-1.5 ml-5 space-y-1.5 text-muted ${marker}`}>{children}</List>
      {after && (
        <p className="mt-4 rounded-sm bg-wash px-3 py-2 [&_code]:font-mono [&_code]:text-xs">{after}</p>
      )}
    </div>
  )
}
