import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { ToolList } from '@/components/mcp/tools'
import { Dateline } from '@/components/shell/dateline'
import { Copyable } from '@/components/ui/copyable'
import { PageHeading, Section } from '@/components/ui/layout'
import { Link } from '@/components/ui/link'
import { Entries, Prose } from '@/components/ui/prose'
import { MAX_BATCH, MAX_MCP_BODY_BYTES } from '@/lib/api/mcp/route'
import { RESULT_MEMBERS } from '@/lib/api/mcp/schemas'
import { TOOLS } from '@/lib/api/mcp/server'
import { latestEdition } from '@/lib/queries/edition'
import { siteContext } from '@/lib/runs/site-context'

export const metadata: Metadata = { title: 'MCP server' }

export default async function McpPage(): Promise<ReactNode> {
  const { config, db } = siteContext()
  const url = `${config.publicUrl}/mcp`
  return (
    <>
      <Dateline edition={await latestEdition(db)} />
      <PageHeading title="MCP server">
        Let an agent find a service, read its rating and check it before it pays. The server only reads, and
        needs no key.
      </PageHeading>
      <div className="max-w-4xl">
        <Section id="connect" title="Connect">
          <Prose>
            <p>
              Give this address to any client of the Model Context Protocol, as a remote server with the
              transport Streamable HTTP. It speaks the revision of 2026-07-28 and those of 2025. Many clients
              take it as an entry in a settings file.
            </p>
          </Prose>
          <div className="space-y-2">
            <Copyable label="Address">{url}</Copyable>
            <Copyable label="Settings">
              {JSON.stringify({ mcpServers: { assay: { type: 'http', url } } })}
            </Copyable>
          </div>
        </Section>
        <Section id="tools" title="Tools">
          <ToolList tools={TOOLS.map(({ listing }) => listing)} />
        </Section>
        <Section id="results" title="Results" aside="As structured content, and as the same JSON in text.">
          <Entries
            entries={Object.entries(RESULT_MEMBERS).map(([name, definition]) => ({
              id: `result-${name}`,
              term: <code className="font-mono text-xs font-semibold">{name}</code>,
              definition,
            }))}
          />
          <Prose>
            <p>
              Anyone can list a service with any words, and some of those words are aimed at models. They stay
              in the fields that <code>untrusted</code> names, with invisible characters spelt out. A refusal
              is a tool error that starts with its code, such as <code>not_found</code>.
            </p>
            <p>
              Each call draws on the same allowance as its route in{' '}
              <Link href="/docs/api" className="link">
                the API
              </Link>
              . A request may be {MAX_MCP_BODY_BYTES / 1024} KiB, and a batch {MAX_BATCH} messages. A model
              that has no MCP client can start from{' '}
              <a href="/llms.txt" className="link">
                llms.txt
              </a>
              .
            </p>
          </Prose>
        </Section>
      </div>
    </>
  )
}
