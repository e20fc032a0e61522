'use client'

import type { ReactNode } from 'react'
import { webhooksPath } from '@/lib/core/paths'
import { WEBHOOK_LIMITS, webhookApiPath } from '@/lib/policy/webhooks'
import type { WebhookView } from '@/lib/webhooks/read'
import { Form } from '../forms/form'
import { callApi } from '../ui/call-api'
import { Done } from '../ui/layout'
import { WebhookFields, wishIn } from './fields'
import { Secret } from './secret'

export function SettingsForm({
  webhook,
  isSandbox,
}: {
  webhook: WebhookView
  isSandbox: boolean
}): ReactNode {
  return (
    <Form
      action="Save the changes"
      send={(fields) => callApi(webhookApiPath(webhook.id), wishIn(fields), 'PATCH')}
      done={() => <Done>Saved.</Done>}
    >
      <WebhookFields wish={webhook} isSandbox={isSandbox} />
    </Form>
  )
}

export function FollowToo({
  webhook: { id, subjects },
  subject,
}: {
  webhook: WebhookView
  subject: string
}): ReactNode {
  if (subjects.includes(subject)) return <Done>It follows {subject}.</Done>
  const send = (): Promise<unknown> =>
    callApi(webhookApiPath(id), { subjects: [...subjects, subject] }, 'PATCH')
  return <Form isQuiet action={`Add ${subject} to it`} send={send} />
}

export function ReplaceSecret({ id }: { id: string }): ReactNode {
  return (
    <details className="text-sm">
      <summary className="text-accent">Replace the secret</summary>
      <p className="my-2 leading-relaxed text-muted">
        For {WEBHOOK_LIMITS.oldSecretHours} hours each delivery is signed with both secrets, so your receiver
        can change over without a gap.
      </p>
      <Form
        action="Make a new secret"
        send={() => callApi<{ data: { secret: string } }>(`${webhookApiPath(id)}/secrets`, undefined, 'POST')}
        done={({ data }) => <Secret secret={data.secret} />}
      />
    </details>
  )
}

export function DeleteWebhook({ id }: { id: string }): ReactNode {
  return (
    <details className="text-sm">
      <summary className="text-accent">Delete this webhook</summary>
      <p className="my-2 leading-relaxed text-muted">
        Its deliveries go with it, and those that wait are not sent.
      </p>
      <Form
        action="Delete"
        send={() => callApi(webhookApiPath(id), undefined, 'DELETE')}
        next={() => webhooksPath()}
      />
    </details>
  )
}
