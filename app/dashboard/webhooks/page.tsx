import { randomBytes } from 'node:crypto'
import type { Metadata } from 'next'
import { headers } from 'next/headers'
import type { ReactNode } from 'react'
import { z } from 'zod'
import { BadAddress } from '@/components/shell/bad-address'
import { Dateline } from '@/components/shell/dateline'
import { Section } from '@/components/ui/layout'
import { Receiving, SignInFirst, WebhooksHeading } from '@/components/webhooks/about'
import { NewWebhook } from '@/components/webhooks/new-webhook'
import { WebhookList } from '@/components/webhooks/webhook-list'
import { accountIn } from '@/lib/api/accounts/credentials'
import { dashboardPath, webhooksPath } from '@/lib/core/paths'
import { subjectField } from '@/lib/policy/subjects'
import { INBOX_HOST, WEBHOOK_EVENTS, WEBHOOK_LIMITS } from '@/lib/policy/webhooks'
import { latestEdition } from '@/lib/queries/edition'
import { readPageQuery, type SearchParams } from '@/lib/queries/input'
import { siteBureau } from '@/lib/runs/site-context'
import { listWebhooks } from '@/lib/webhooks/read'

export const metadata: Metadata = { title: 'Webhooks' }

export default async function WebhooksPage({
  searchParams,
}: {
  searchParams: SearchParams
}): Promise<ReactNode> {
  const bureau = siteBureau()
  const { config, db } = bureau
  const query = readPageQuery(
    z.object({ subject: subjectField(config.publicUrl).optional() }),
    await searchParams,
  )
  if (typeof query === 'string') return <BadAddress problem={query} back={webhooksPath()} />
  const { subject } = query
  const [account, edition] = await Promise.all([accountIn(bureau, await headers()), latestEdition(db)])
  if (!account) return <SignInFirst edition={edition} next={webhooksPath(subject)} subject={subject} />

  const webhooks = await listWebhooks(bureau, account.id)
  const isSandbox = config.mode === 'sandbox'
  const wish = {
    url: isSandbox ? `http://${INBOX_HOST}/${randomBytes(6).toString('hex')}` : '',
    events: [...WEBHOOK_EVENTS],
    subjects: subject ? [subject] : [],
  }
  return (
    <>
      <Dateline edition={edition} trail={[['Dashboard', dashboardPath()]]}>
        Webhooks
      </Dateline>
      <WebhooksHeading />
      <div className="grid items-start gap-x-16 lg:grid-cols-2">
        <Section id="new" title="New webhook">
          <NewWebhook key={subject} wish={wish} isSandbox={isSandbox} />
        </Section>
        <div className="min-w-0">
          <Section
            id="yours"
            title="Your webhooks"
            aside={`${webhooks.length} of ${WEBHOOK_LIMITS.perAccount}`}
          >
            {webhooks.length === 0 && <p className="text-sm text-muted">You have made none yet.</p>}
            <WebhookList webhooks={webhooks} subject={subject} />
          </Section>
          <Receiving />
        </div>
      </div>
    </>
  )
}
