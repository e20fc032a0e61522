'use client'

import type { ReactNode } from 'react'
import { auditPath } from '@/lib/core/paths'
import { Form } from '../forms/form'
import { callApi } from '../ui/call-api'

export function ReauditButton({ auditId }: { auditId: number }): ReactNode {
  return (
    <Form
      action="Audit it again, free"
      send={() => callApi(`/api/v1${auditPath(auditId)}/reaudits`, {})}
      done={() => (
        <p>
          It is queued, and is published as soon as it is made.{' '}
          <a href={`${auditPath(auditId)}?latest`} className="link">
            Go to the latest report
          </a>
        </p>
      )}
    />
  )
}
