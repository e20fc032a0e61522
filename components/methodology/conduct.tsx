import type { ReactNode } from 'react'
import { claimPath } from '@/lib/core/paths'
import { plural } from '@/lib/core/text'
import { Code, Section } from '../ui/layout'
import { Link } from '../ui/link'
import { Entries, Prose } from '../ui/prose'

export function ProbeConduct({
  hostRps,
  hostBudget,
  timeoutMs,
}: {
  hostRps: number
  hostBudget: number
  timeoutMs: number
}): ReactNode {
  const entries = [
    {
      id: 'probe-mcp',
      term: 'MCP',
      definition:
        'We open with the newest revision and fall back to the oldest, list the tools, and close any session. We never call a tool.',
    },
    {
      id: 'probe-a2a',
      term: 'A2A',
      definition:
        'We read the agent card, check its signature, and ask the agent for a task that does not exist. We never send a message.',
    },
    {
      id: 'probe-x402',
      term: 'x402',
      definition:
        'We make an unpaid request with the listed method, and compare the terms with the listed ones. We never pay, and never send PUT, PATCH or DELETE.',
    },
  ]
  return (
    <Section id="probes" title="How we probe">
      <Prose>
        <p>
          Every night at 03:30 UTC we read our{' '}
          <Link href="/sources" className="link">
            sources
          </Link>
          , ask each host for its well-known agent card and x402 manifest, and probe each endpoint. A host
          that an ERC-8004 identity names is also asked whether it names that identity back. A host gets at
          most {plural(hostRps, 'request')} a second and {plural(hostBudget, 'endpoint')} a run, and has{' '}
          {timeoutMs / 1000} seconds to answer. A dropped connection or a gateway error gets a second try.
        </p>
      </Prose>
      <Entries entries={entries} />
    </Section>
  )
}

export function Contact({ contactUrl, botName }: { contactUrl: string; botName: string }): ReactNode {
  return (
    <Section id="contact" title="Contact and opt-out">
      <Prose>
        <p>
          To dispute or answer what we publish of your service,{' '}
          <Link href={claimPath()} className="link">
            claim it
          </Link>
          . Every{' '}
          <Link href="/cases" className="link">
            case
          </Link>{' '}
          is public. To report any other mistake, or a probe that troubles your service,{' '}
          <a href={contactUrl} className="link">
            contact this instance's operator
          </a>
          .
        </p>
        <p>
          We honour robots.txt from the next run on. A host that opts out stays in the index as unprobed, and
          nothing counts against it.
        </p>
        <Code>{`User-agent: ${botName}\nDisallow: /`}</Code>
      </Prose>
    </Section>
  )
}
