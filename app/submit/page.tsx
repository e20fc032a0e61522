import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Guidance } from '@/components/forms/guidance'
import { Dateline } from '@/components/shell/dateline'
import { SubmitForm } from '@/components/submit/submit-form'
import { PageHeading } from '@/components/ui/layout'
import { SUBMISSION_GRACE_DAYS } from '@/lib/ingest/delist'
import { latestEdition } from '@/lib/queries/edition'
import type { SearchParams } from '@/lib/queries/input'
import { siteContext } from '@/lib/runs/site-context'

export const metadata: Metadata = { title: 'Submit a service' }

export default async function SubmitPage({
  searchParams,
}: {
  searchParams: SearchParams
}): Promise<ReactNode> {
  const { config, db } = siteContext()
  const { url } = await searchParams
  const isSandbox = config.mode === 'sandbox'
  return (
    <>
      <Dateline edition={await latestEdition(db)} />
      <PageHeading title="Submit a service">
        It is free, needs no account, and earns no points: the rating comes only from what is measured.
      </PageHeading>
      <div className="mt-8 grid gap-x-16 gap-y-8 lg:grid-cols-[minmax(0,36rem)_minmax(0,26rem)]">
        <SubmitForm
          url={[url].flat().at(-1)}
          placeholder={isSandbox ? 'http://unlisted-mcp.test/mcp' : 'https://example.com/mcp'}
        />
        <Guidance
          kind="steps"
          after={
            isSandbox && (
              <span className="*:whitespace-nowrap">
                Three sandbox services are in no registry. Try <code>unlisted-mcp.test/mcp</code> (MCP),{' '}
                <code>unlisted-agent.test</code> (A2A) or <code>unlisted-paid.test/quote</code> (x402). To
                rate one now, run <code>npm run assay -- run</code>.
              </span>
            )
          }
        >
          <li>We probe it once now, and show you the result. That trial does not count.</li>
          <li>From the next run at 03:30 UTC, it is probed every night and rated in public.</li>
          <li>
            If it has never answered after {SUBMISSION_GRACE_DAYS} nights, we drop it. You can submit it
            again.
          </li>
        </Guidance>
      </div>
    </>
  )
}
