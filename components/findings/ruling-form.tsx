'use client'

import type { ReactNode } from 'react'
import { auditPath } from '@/lib/core/paths'
import { Choice } from '../forms/choice'
import { ProseField } from '../forms/fields'
import { Form } from '../forms/form'
import { callApi } from '../ui/call-api'

/** A reviewer's pass over one high or critical fault. */
export function RulingForm({ auditId, findingId }: { auditId: number; findingId: string }): ReactNode {
  return (
    <details className="mt-2 max-w-xl">
      <summary className="text-xs text-accent">Rule on this finding</summary>
      <div className="mt-2">
        <Form
          action="Publish the ruling"
          draft={`finding ${auditId} ${findingId}`}
          send={(fields) => callApi(`/api/v1${auditPath(auditId)}/findings/${findingId}/rulings`, fields)}
        >
          <fieldset className="min-w-0 space-y-2">
            <legend className="mb-1.5 font-medium">Outcome</legend>
            <Choice name="outcome" value="upheld">
              <strong className="font-medium">Uphold.</strong> It is true on reading. Only a dispute, which
              another reviewer decides, can then dismiss it.
            </Choice>
            <Choice name="outcome" value="dismissed">
              <strong className="font-medium">Dismiss.</strong> It stays visible, marked, and leaves the
              verdict for good.
            </Choice>
          </fieldset>
          <ProseField
            name="reasons"
            label="Your reasons"
            rows={3}
            required
            hint="They stand beside the finding, under your name, in every version that has it. They cannot be changed."
          />
        </Form>
      </div>
    </details>
  )
}
