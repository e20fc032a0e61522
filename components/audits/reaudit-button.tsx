'use client'

import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import type { z } from 'zod'
import type { reauditSchema } from '@/lib/api/audits/reaudits'
import { auditPath } from '@/lib/core/paths'
import { Form } from '../forms/form'
import { callApi } from '../ui/call-api'
import { Problem } from '../ui/layout'
import { Link } from '../ui/link'

const POLL_MS = 2000

type Answer = { data: z.infer<typeof reauditSchema> }

function hasEnded(answer?: Answer): boolean {
  return answer?.data.state === 'done' || answer?.data.state === 'failed'
}

function Progress({ path, first }: { path: string; first: Answer }): ReactNode {
  const { data: latest, error } = useQuery({
    queryKey: [path, first.data.queuedAt],
    queryFn: () => callApi<Answer>(path),
    initialData: first,
    networkMode: 'always',
    refetchInterval: ({ state }) => !hasEnded(state.data) && POLL_MS,
  })
  const { state, auditId, problem } = latest.data
  if (state === 'failed') return <Problem>The audit failed. {problem}</Problem>
  if (auditId === null)
    return (
      <p>
        It is {state}. {error?.message ?? 'The new report will be linked here.'}
      </p>
    )
  return (
    <Link href={auditPath(auditId)} className="link">
      Read the new report, audit {auditId}
    </Link>
  )
}

export function ReauditButton({ auditId }: { auditId: number }): ReactNode {
  const path = `/api/v1${auditPath(auditId)}/reaudits`
  return (
    <Form
      action="Audit it again, free"
      send={() => callApi<Answer>(path, {})}
      done={(first) => <Progress path={path} first={first} />}
    />
  )
}
