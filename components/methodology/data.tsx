import type { ReactNode } from 'react'
import { PROVENANCE } from '@/lib/core/provenance'
import { Code, Section } from '../ui/layout'
import { Link } from '../ui/link'
import { Entries, Prose } from '../ui/prose'

export function DataAndLabels(): ReactNode {
  const entries = Object.entries(PROVENANCE).map(([label, definition]) => ({
    id: `provenance-${label}`,
    term: <code className="font-mono text-xs">{label}</code>,
    definition,
  }))
  return (
    <Section id="data" title="The data">
      <Prose>
        <p>
          <a href="/data.json" className="link">
            data.json
          </a>{' '}
          holds every rating with the evidence that it was computed from. Probes are only ever appended. In
          the{' '}
          <a href="/api/v1/services" className="link">
            API
          </a>
          , each field carries one of four labels:
        </p>
      </Prose>
      <Entries entries={entries} />
    </Section>
  )
}

export function Recomputing({ publicUrl }: { publicUrl: string }): ReactNode {
  return (
    <Section id="recompute" title="Recomputing a rating">
      <Prose>
        <p>
          Each run publishes a signed snapshot of everything that its ratings rest on. One command checks the
          signature, recomputes every uptime, funnel, trust score, tier, scorecard and rank, and names each
          figure that differs. It needs no database, and for a file on disk no network.
        </p>
        <Code>{`assay verify ${publicUrl}/data.json`}</Code>
        <p>
          That shows that the ratings follow from the evidence, and not that we recorded the evidence truly.
          For that, each probe has a line that repeats it, and each payment is on chain.{' '}
          <Link href="/data" className="link">
            Download this run or an earlier one
          </Link>
          .
        </p>
      </Prose>
    </Section>
  )
}

export function Withheld(): ReactNode {
  return (
    <Section id="withheld" title="Numbers that we do not publish">
      <Prose>
        <ul>
          <li>Cumulative payment totals. They only rise, and reward paying oneself.</li>
          <li>Claims that the ecosystem grows. Our counts also rise when we add a source.</li>
          <li>Any score from a self-report. A publisher's claim is shown, labelled, and worth nothing.</li>
          <li>A category that we had to guess.</li>
          <li>A pooled score for an organization. One good service says little of the next.</li>
          <li>
            An average of stars in a reputation report, or anywhere without its sample. It would punish the
            agent that admits a failure.
          </li>
          <li>The word “safe”. We measure whether a service answers, not what it does with your request.</li>
        </ul>
      </Prose>
    </Section>
  )
}
