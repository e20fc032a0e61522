import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { Fields } from '@/components/reference/fields'
import { TypeName } from '@/components/reference/text'
import { ReferenceFrame } from '@/components/reference/topics'
import { Dateline } from '@/components/shell/dateline'
import { PageHeading, Section } from '@/components/ui/layout'
import { openApiDocument } from '@/lib/api/openapi/document'
import { findType, listTopics } from '@/lib/api/reference/entries'
import { latestEdition } from '@/lib/queries/edition'
import { siteContext } from '@/lib/runs/site-context'

interface Props {
  params: Promise<{ name: string }>
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { name } = await params
  return findType(openApiDocument(siteContext().config), name)
    ? { title: `${name} · API reference` }
    : notFound()
}

export default async function ApiTypePage({ params }: Props): Promise<ReactNode> {
  const { config, db } = siteContext()
  const [document, { name }] = [openApiDocument(config), await params]
  const { type, fields } = findType(document, name) ?? notFound()
  return (
    <>
      <Dateline edition={await latestEdition(db)} trail={[['API reference', '/docs/api']]}>
        {name}
      </Dateline>
      <ReferenceFrame topics={listTopics(document)}>
        <PageHeading title={name}>
          A type of the API: <TypeName type={type} />. Later releases may add fields to it.
        </PageHeading>
        {fields.length > 0 && (
          <Section id="fields" title="Fields" aside="A field's provenance is in brackets.">
            <Fields fields={fields} />
          </Section>
        )}
      </ReferenceFrame>
    </>
  )
}
