'use client'

import type { ReactNode } from 'react'
import type { Item } from '@/lib/disputes/notices'
import { TextField } from '../forms/fields'
import { Form } from '../forms/form'
import { callApi } from '../ui/call-api'

/** For a reviewer. */
export function HideForm({ item }: { item: Item }): ReactNode {
  return (
    <details className="mt-2 max-w-xl">
      <summary className="text-xs text-accent">Hide these words</summary>
      <div className="mt-2">
        <Form
          action="Hide for good"
          draft={`hide ${item}`}
          send={({ reason }) => callApi('/api/v1/notices', { item, reason })}
        >
          <TextField
            name="reason"
            label="Why they are hidden"
            required
            hint="This stands in their place, in public and under your name. It cannot be undone."
          />
        </Form>
      </div>
    </details>
  )
}
