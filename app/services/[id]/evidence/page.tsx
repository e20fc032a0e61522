import type { Metadata } from 'next'
import { notFound, redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { EvidenceSections } from '@/components/evidence/sections'
import { ProceedingsNote } from '@/components/replies/proceedings'
import { describeExtent, PREDATES_SCORECARDS } from '@/components/scorecard/format'
import { Dateline } from '@/components/shell/dateline'
import { EmptyState, PageHeading } from '@/components/ui/layout'
import { Link } from '@/components/ui/link'
import { evidencePath, runPath, servicePath } from '@/lib/core/paths'
import { formatCount } from '@/lib/core/text'
import { isServiceId } from '@/lib/protocols/service-id'
import { type Edition, latestEdition } from '@/lib/queries/edition'
import { loadPrimaryEvidence } from '@/lib/queries/evidence'
import { findService, type ServiceDetail } from '@/lib/queries/service'
import { siteContext } from '@/lib/runs/site-context'
import type { SubjectProps } from '../subject'

export async function generateMetadata({ params }: SubjectProps): Promise<Metadata> {
  const { id } = await params
  return { title: isServiceId(id) ? `Evidence on ${id}` : 'Evidence' }
}

async function Evidence({
  edition,
  service,
}: {
  edition: Edition
  service: ServiceDetail
}): Promise<ReactNode> {
  const { id, name, scorecard: card, evidence, proceedings, contests } = service
  if (!card || !evidence.scorecard) {
    return (
      <>
        <PageHeading title={`Evidence on ${name}`} />
        <EmptyState title="No scorecard yet">{PREDATES_SCORECARDS}</EmptyState>
      </>
    )
  }
  const { config, db } = siteContext()
  const primary = await loadPrimaryEvidence(db, edition, id, evidence.scorecard)
  const dossier = { ...evidence.scorecard, ...primary, service: id, isLive: config.mode === 'live' }
  return (
    <>
      <PageHeading title={`Evidence on ${name}`}>
        What its{' '}
        <Link href={`${servicePath(id)}#agentrank`} className="link">
          AgentRank of {formatCount(card.score)}
        </Link>{' '}
        ({describeExtent(card)}) rests on. The figures are those of{' '}
        <Link href={runPath(edition.id)} className="link">
          run {edition.id}
        </Link>
        , whose signed snapshot holds them. A claim, receipt or assessment that has come since is listed now,
        and counts from the next run.
      </PageHeading>
      <ProceedingsNote of={proceedings} />
      <EvidenceSections card={card} dossier={dossier} contests={contests} />
    </>
  )
}

export default async function EvidencePage({ params }: SubjectProps): Promise<ReactNode> {
  const id = decodeURIComponent((await params).id)
  const { db } = siteContext()
  const edition = await latestEdition(db)
  const lookup = await findService(db, edition, id)
  if (lookup.found === 'nothing') notFound()
  if (lookup.found === 'moved') redirect(evidencePath(lookup.id))
  if (lookup.found === 'waiting' || !edition) redirect(servicePath(id))
  return (
    <>
      <Dateline
        edition={edition}
        trail={[
          ['Ratings', '/'],
          [id, servicePath(id)],
        ]}
      >
        Evidence
      </Dateline>
      <Evidence edition={edition} service={lookup.service} />
    </>
  )
}
