import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { Operation } from '@/components/reference/operation'
import { OperationIndex, ReferenceFrame } from '@/components/reference/topics'
import { Dateline } from '@/components/shell/dateline'
import { PageHeading } from '@/components/ui/layout'
import { openApiDocument } from '@/lib/api/openapi/document'
import { listEntries, listTopics, type Topic } from '@/lib/api/reference/entries'
import { findSamples } from '@/lib/api/reference/samples'
import { latestEdition } from '@/lib/queries/edition'
import { siteContext } from '@/lib/runs/site-context'

interface Props {
  params: Promise<{ tag: string }>
}

function requireTopic(tag: string): Topic {
  const topics = listTopics(openApiDocument(siteContext().config))
  return topics.find(({ name }) => name.toLowerCase() === tag) ?? notFound()
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { name, description } = requireTopic((await params).tag)
  return { title: `${name} · API reference`, description }
}

export default async function ApiTopicPage({ params }: Props): Promise<ReactNode> {
  const { config, db } = siteContext()
  const { name, href, description, operations } = requireTopic((await params).tag)
  const [document, edition] = [openApiDocument(config), await latestEdition(db)]
  const entries = listEntries(document, name, await findSamples(db, edition, new Date()))
  return (
    <>
      <Dateline edition={edition} trail={[['API reference', '/docs/api']]}>
        {name}
      </Dateline>
      <ReferenceFrame topics={listTopics(document)} here={href}>
        <PageHeading title={name}>{description}</PageHeading>
        <div className="mt-4">
          <OperationIndex operations={operations} />
        </div>
        {entries.map((entry) => (
          <Operation key={entry.id} entry={entry} />
        ))}
      </ReferenceFrame>
    </>
  )
}
