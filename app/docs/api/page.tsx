import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Answers } from '@/components/reference/fields'
import { CommandLine } from '@/components/reference/operation'
import { OtherWays } from '@/components/reference/other-ways'
import { Described } from '@/components/reference/text'
import { OperationIndex, ReferenceFrame } from '@/components/reference/topics'
import { Dateline } from '@/components/shell/dateline'
import { Copyable } from '@/components/ui/copyable'
import { PageHeading, Section } from '@/components/ui/layout'
import { Link } from '@/components/ui/link'
import { Entries, Prose } from '@/components/ui/prose'
import { conventionsOf } from '@/lib/api/openapi/conventions'
import { openApiDocument } from '@/lib/api/openapi/document'
import { listCommonAnswers, listEntries, listTopics } from '@/lib/api/reference/entries'
import { findSamples } from '@/lib/api/reference/samples'
import { latestEdition } from '@/lib/queries/edition'
import { siteContext } from '@/lib/runs/site-context'

export const metadata: Metadata = { title: 'API reference' }

const FIRST_STEPS = [
  ['Find', 'Search', 'searchServices'],
  ['Read', 'Services', 'getService'],
  ['Check', 'Check', 'check'],
] as const

export default async function ApiPage(): Promise<ReactNode> {
  const { config, db } = siteContext()
  const [document, edition] = [openApiDocument(config), await latestEdition(db)]
  const [topics, samples] = [listTopics(document), await findSamples(db, edition, new Date())]
  const conventions = Object.entries(conventionsOf(config)).map(([term, text]) => ({
    id: term.toLowerCase(),
    term,
    definition: <Described>{text}</Described>,
  }))
  return (
    <>
      <Dateline edition={edition} />
      <ReferenceFrame topics={topics} here="/docs/api">
        <PageHeading title="API reference">
          All that this site shows, as JSON, and a check to make before paying. Reading needs no key. Each
          command here is written for this instance.
        </PageHeading>
        <div className="[&_dd_code]:font-mono [&_dd_code]:text-xs">
          <Section id="start" title="Start">
            <div className="space-y-2">
              {FIRST_STEPS.map(([label, tag, id]) => {
                const command = listEntries(document, tag, samples).find((entry) => entry.id === id)?.command
                return command && <CommandLine key={id} label={label} command={command} />
              })}
            </div>
          </Section>
          <Section id="conventions" title="On every route">
            <Entries entries={conventions} />
          </Section>
          <Section id="other-ways" title="Other ways in">
            <OtherWays />
          </Section>
        </div>
        <Section id="sessions" title="Sessions">
          <Prose>
            <p className="max-w-3xl">
              Owners, buyers and reviewers write with a session, which a program sends as a bearer token.{' '}
              <Link href="/docs/api/accounts" className="link">
                Sign in with a wallet
              </Link>
              , or make an account that needs none. Keep its <code>accountKey</code>, which is shown once, and
              put its <code>session.token</code> in <code>ASSAY_TOKEN</code> for the commands here. One that
              names <code>body.json</code> sends a signed statement, which <code>assay/client</code> can make.
            </p>
          </Prose>
          <Copyable label="Account">{`curl -X POST "${config.publicUrl}/api/v1/accounts"`}</Copyable>
        </Section>
        <Section id="statuses" title="Statuses that routes share">
          <Answers answers={listCommonAnswers(document)} />
        </Section>
        {topics.map(({ name, href, description, operations }) => (
          <Section key={name} id={`topic-${name.toLowerCase()}`} title={name} aside={description}>
            <OperationIndex href={href} operations={operations} />
          </Section>
        ))}
      </ReferenceFrame>
    </>
  )
}
