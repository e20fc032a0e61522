'use client'

import type { ReactNode } from 'react'
import { replyPagePath } from '@/lib/core/paths'
import { formatCount } from '@/lib/core/text'
import { TEXT_LIMITS } from '@/lib/policy/fields'
import { ProseField } from '../forms/fields'
import { Form } from '../forms/form'
import { callApi } from '../ui/call-api'

interface Props {
  subject: string
  target: string
  /** The text of this account's reply, if it has made one. */
  present?: string
  /** While what it answers is not public. */
  isEarly: boolean
}

export function ReplyForm({ subject, target, present, isEarly }: Props): ReactNode {
  return (
    <Form
      action={`${isEarly ? 'Save' : 'Publish'} ${present ? 'a new version' : 'the reply'}`}
      draft={`reply ${subject} ${target}`}
      send={({ text }) => callApi<{ data: { id: number } }>('/api/v1/replies', { subject, target, text })}
      next={({ data }) => replyPagePath(data.id)}
    >
      <ProseField
        name="text"
        label="Your reply"
        required
        defaultValue={present}
        hint={`Plain text, of up to ${formatCount(TEXT_LIMITS.prose)} characters. You can revise it, and every version stays public.`}
      />
    </Form>
  )
}
