import type { Metadata } from 'next'
import { headers } from 'next/headers'
import { notFound, redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { z } from 'zod'
import { AnsweredEntries } from '@/components/replies/ledger-entries'
import { ReputationSection } from '@/components/reputation/section'
import { BadAddress } from '@/components/shell/bad-address'
import { Dateline } from '@/components/shell/dateline'
import { PageHeading } from '@/components/ui/layout'
import { Link } from '@/components/ui/link'
import { showReputation } from '@/lib/api/bureau/pages'
import { reputationPath, servicePath } from '@/lib/core/paths'
import { tag } from '@/lib/protocols/reputation/fields'
import { isServiceId } from '@/lib/protocols/service-id'
import { latestEdition } from '@/lib/queries/edition'
import { readPageQuery, type SearchParams } from '@/lib/queries/input'
import { listAnsweredEntries } from '@/lib/queries/proceedings'
import { findService } from '@/lib/queries/service'
import { siteBureau } from '@/lib/runs/site-context'

interface Props {
  params: Promise<{ id: string }>
  searchParams: SearchParams
}

const pageQuery = z.object({ capability: tag.optional() })

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { id } = await params
  return { title: isServiceId(id) ? `Reputation of ${id}` : 'Reputation' }
}

export default async function ReputationPage({ params, searchParams }: Props): Promise<ReactNode> {
  const subject = decodeURIComponent((await params).id)
  if (!isServiceId(subject)) notFound()
  const query = readPageQuery(pageQuery, await searchParams)
  if (typeof query === 'string') return <BadAddress problem={query} back={reputationPath(subject)} />
  const bureau = siteBureau()
  const edition = await latestEdition(bureau.db)
  const [lookup, reputation, entries] = await Promise.all([
    findService(bureau.db, edition, subject),
    showReputation(bureau, await headers(), { subject, ...query }),
    listAnsweredEntries(bureau.db, subject),
  ])
  const isUnknown = 'cause' in reputation && reputation.cause === 'unknown'
  if (lookup.found === 'moved' && (isUnknown || lookup.id.toLowerCase() === subject.toLowerCase()))
    redirect(reputationPath(lookup.id, query.capability))
  if (isUnknown) notFound()
  const isListed = lookup.found !== 'nothing'
  return (
    <>
      <Dateline edition={edition} trail={[['Ratings', '/']]}>
        {isListed ? (
          <Link href={servicePath(subject)} className="link">
            {subject}
          </Link>
        ) : (
          subject
        )}{' '}
        / Reputation
      </Dateline>
      <PageHeading title={`Reputation of ${subject}`}>
        How its work went, as reporters and buyers witnessed it.{' '}
        {!isListed && 'No source lists this agent, so we do not probe it and it has no tier.'}
      </PageHeading>
      <ReputationSection title="Signed report" reputation={reputation} />
      <AnsweredEntries entries={entries} />
    </>
  )
}
