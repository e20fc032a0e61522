import type { Metadata } from 'next'
import { headers } from 'next/headers'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { BadAddress } from '@/components/shell/bad-address'
import { Dateline } from '@/components/shell/dateline'
import { PageHeading, Section } from '@/components/ui/layout'
import { Pager } from '@/components/ui/pager'
import { SignInFirst } from '@/components/webhooks/about'
import { LiveActivity } from '@/components/webhooks/activity'
import { DeleteWebhook, ReplaceSecret, SettingsForm } from '@/components/webhooks/controls'
import { accountIn } from '@/lib/api/accounts/credentials'
import { dashboardPath, webhooksPath, withQuery } from '@/lib/core/paths'
import { webhookPagePath } from '@/lib/policy/webhooks'
import { latestEdition } from '@/lib/queries/edition'
import { pageNumber, readPageQuery, type SearchParams, sliceOf } from '@/lib/queries/input'
import { siteBureau } from '@/lib/runs/site-context'
import { findWebhook } from '@/lib/webhooks/manage'
import { listDeliveries, viewWebhook } from '@/lib/webhooks/read'

export const metadata: Metadata = { title: 'Webhook' }

interface Props {
  params: Promise<{ id: string }>
  searchParams: SearchParams
}

export default async function WebhookPage({ params, searchParams }: Props): Promise<ReactNode> {
  const { id } = await params
  const bureau = siteBureau()
  const path = webhookPagePath(id)
  const [account, edition] = await Promise.all([accountIn(bureau, await headers()), latestEdition(bureau.db)])
  if (!account) return <SignInFirst edition={edition} next={path} />
  const row = await findWebhook(bureau.db, { id, accountId: account.id })
  if (!row) notFound()
  const query = readPageQuery(pageNumber, await searchParams)
  if (typeof query === 'string') return <BadAddress problem={query} back={path} />

  const [webhook, { deliveries, total }] = await Promise.all([
    viewWebhook(bureau, row),
    listDeliveries(bureau, row, undefined, sliceOf(query.page)),
  ])
  const isSandbox = bureau.config.mode === 'sandbox'
  return (
    <>
      <Dateline
        edition={edition}
        trail={[
          ['Dashboard', dashboardPath()],
          ['Webhooks', webhooksPath()],
        ]}
      >
        {id}
      </Dateline>
      <PageHeading title="Webhook">
        <span className="font-mono text-xs wrap-anywhere">{webhook.url}</span>
      </PageHeading>
      <div className="grid items-start gap-x-16 lg:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        <LiveActivity
          first={{ webhook, deliveries }}
          page={query.page}
          isSandbox={isSandbox}
          pager={<Pager page={query.page} total={total} hrefOf={(page) => withQuery(path, { page })} />}
        />
        <Section id="settings" title="Settings">
          <SettingsForm webhook={webhook} isSandbox={isSandbox} />
          <div className="mt-6 space-y-3 border-t border-rule pt-4">
            <ReplaceSecret id={id} />
            <DeleteWebhook id={id} />
          </div>
        </Section>
      </div>
    </>
  )
}
