import type { ReactNode } from 'react'
import { formatTime } from '@/lib/core/time'

export function PreviewNote({ until }: { until?: Date }): ReactNode {
  return (
    until && (
      <p className="mt-4 max-w-xl text-sm leading-relaxed">
        <strong className="font-medium">Not public yet.</strong> A reply is published with what it answers, at{' '}
        {formatTime(until)}. Until then only the reviewers and those with a verified claim can read it.
      </p>
    )
  )
}
