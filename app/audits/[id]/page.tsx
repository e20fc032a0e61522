import type { Metadata } from 'next'
import { headers } from 'next/headers'
import { notFound, redirect } from 'next/navigation'
import { cache, type ReactNode } from 'react'
import { Answers } from '@/components/audits/answers'
import { AuditTable } from '@/components/audits/audit-table'
import { Details } from '@/components/audits/details'
import { Faults } from '@/components/audits/faults'
import { Headline } from '@/components/audits/headline'
import { verdictWords } from '@/components/audits/labels'
import { BadgeSection, SignatureSection } from '@/components/audits/proof'
import { Dateline } from '@/components/shell/dateline'
import { AsJson } from '@/components/ui/as-json'
import { Section } from '@/components/ui/layout'
import type { Account } from '@/lib/accounts/sessions'
import { accountIn } from '@/lib/api/accounts/credentials'
import { readerOf } from '@/lib/api/audits/reading'
import { previewOfAudit } from '@/lib/api/previews/metadata'
import { mayRule } from '@/lib/audits/rulings/bar'
import { mayAnswer } from '@/lib/audits/views/preview'
import { type AuditView, viewAudit } from '@/lib/audits/views/view'
import { auditPath } from '@/lib/core/paths'
import { readId } from '@/lib/policy/fields'
import { type Edition, latestEdition } from '@/lib/queries/edition'
import type { SearchParams } from '@/lib/queries/input'
import { siteBureau } from '@/lib/runs/site-context'

interface Props {
  params: Promise<{ id: string }>
  searchParams: SearchParams
}

interface Loaded {
  account: Account | null
  edition: Edition | null
  audit: AuditView | null
}

const load = cache(async (given: string): Promise<Loaded> => {
  const [bureau, id] = [siteBureau(), readId(given)]
  const [account, edition] = await Promise.all([accountIn(bureau, await headers()), latestEdition(bureau.db)])
  const audit = id === null ? null : await viewAudit(readerOf(bureau, account), id, edition?.id ?? null)
  return { account, edition, audit }
})

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { audit } = await load((await params).id)
  if (!audit) return { title: 'Audit' }
  return {
    title: `${audit.isOutdated ? 'Superseded audit' : 'Audit'} of ${audit.title}: ${verdictWords(audit.verdict)}`,
    ...previewOfAudit(audit),
  }
}

export default async function AuditPage({ params, searchParams }: Props): Promise<ReactNode> {
  const { account, edition, audit } = await load((await params).id)
  if (!audit) notFound()
  if ('latest' in (await searchParams) && audit.latestId !== audit.id) redirect(auditPath(audit.latestId))
  const bureau = siteBureau()
  const { mode, publicUrl } = bureau.config
  const [isAuthor, isReviewer] = await Promise.all([
    mayAnswer(bureau.db, audit.subject, account),
    mayRule(bureau, account, audit.id),
  ])
  const shown = { audit, origin: { source: audit.source, isLive: mode === 'live' } }
  return (
    <>
      <Dateline edition={edition} trail={[['Audits', '/audits']]}>
        {audit.id}
      </Dateline>
      <Headline {...shown} />
      {audit.subject !== null && <Answers {...shown} isAuthor={isAuthor} />}
      <Faults {...shown} mayRule={isReviewer} />
      <Details {...shown} />
      {audit.versions.length > 1 && (
        <Section id="versions" title="Versions" aside={`The latest ${audit.versions.length}`}>
          <AuditTable audits={audit.versions} current={audit.id} />
        </Section>
      )}
      <div className="grid gap-x-12 lg:grid-cols-2">
        <BadgeSection audit={audit} site={publicUrl} />
        <SignatureSection audit={audit} site={publicUrl} />
      </div>
      <AsJson href={`/api/v1${auditPath(audit.id)}`} />
    </>
  )
}
