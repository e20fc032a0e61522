import type { ReactNode } from 'react'
import type { Reputation, Unissued } from '@/lib/api/bureau/pages'
import {
  attestPath,
  organizationPath,
  rankingPath,
  reputationPath,
  servicePath,
  withQuery,
} from '@/lib/core/paths'
import type { Report } from '@/lib/protocols/reputation/reports'
import { COLUMNS, Note, Section } from '../ui/layout'
import { Link } from '../ui/link'
import { RulesLink } from '../ui/rule'
import { Enrolment } from './enrolment'
import { HistoryBlock } from './history'
import { ProofBlock } from './proof'
import { FactsBlock, SenderBlock } from './records'
import { Score } from './score'
import { STATES } from './state-badge'
import { NoReport } from './unissued'
import { CandorBlock, EvidenceBlock, PromiseBlock } from './work'

function CapabilityLinks({ envelope: { report }, capabilities }: Reputation): ReactNode {
  if (capabilities.every(({ capability }) => capability === report.capability)) return null
  return (
    <nav aria-label="Capabilities" className="mb-3 flex flex-wrap gap-1.5 text-sm">
      {capabilities.map(({ capability, state }) => (
        <Link
          key={capability}
          href={reputationPath(report.subject, capability)}
          aria-current={capability === report.capability ? 'true' : undefined}
          className="rounded-sm border border-rule px-2.5 py-1 wrap-anywhere hover:bg-wash aria-[current]:border-accent aria-[current]:bg-accent/10"
        >
          {capability} <span className="text-xs text-muted">{STATES[state].label}</span>
        </Link>
      ))}
    </nav>
  )
}

function Onward({ report: { subject, anchor, capability, enrollment } }: { report: Report }): ReactNode {
  return (
    <p className="mt-3 flex flex-wrap gap-x-5 gap-y-1.5 text-sm wrap-anywhere">
      {(enrollment === 'RATED' || enrollment === 'UNPROVEN') && (
        <Link href={attestPath(subject)} className="link">
          Paid it? Attest how it went
        </Link>
      )}
      {capability !== null && (
        <Link href={rankingPath(capability)} className="link">
          Other agents for {capability}
        </Link>
      )}
      <Link href={organizationPath(anchor)} className="link">
        Every agent of {anchor}
      </Link>
    </p>
  )
}

function ReportView({ isFolded, ...reputation }: Reputation & { isFolded: boolean }): ReactNode {
  const { envelope, capabilities, history } = reputation
  const { report } = envelope
  const { subject, capability, quality, evidence, candor, promises } = report
  const path = `/api/v1${servicePath(subject)}/reputation`
  const isUnheardOf = evidence?.events === 0 && !capabilities.some((one) => one.capability === capability)
  const blocks = (
    <div className={COLUMNS}>
      {evidence && <EvidenceBlock evidence={evidence} />}
      {candor && <CandorBlock candor={candor} />}
      <FactsBlock facts={report.facts} />
      <div className="grid min-w-0 gap-y-6">
        {promises && <PromiseBlock promises={promises} />}
        <SenderBlock sender={report.sender} />
      </div>
      {history.length > 0 && <HistoryBlock subject={subject} history={history} />}
      <ProofBlock
        envelope={envelope}
        asked={{ subject, capability }}
        paths={{
          report: withQuery(path, { capability: capability ?? undefined }),
          excerpt: history.length > 0 ? `${path}/excerpt` : undefined,
        }}
      />
    </div>
  )
  return (
    <>
      <CapabilityLinks {...reputation} />
      <Enrolment report={report} />
      {isUnheardOf && <Note>It has never declared this capability, and no work of the kind has scored.</Note>}
      {quality && evidence && <Score quality={quality} evidence={evidence} />}
      <Onward report={report} />
      {isFolded ? (
        <details className="mt-3">
          <summary className="text-sm text-accent">The rest of the report, and how to verify it</summary>
          {blocks}
        </details>
      ) : (
        blocks
      )}
    </>
  )
}

interface Props {
  title: string
  reputation: Reputation | Unissued
  /** The report's own page, if this is another. */
  href?: string
}

export function ReputationSection({ title, reputation, href }: Props): ReactNode {
  const aside = (
    <span className="flex gap-x-4">
      {href && (
        <Link href={href} className="link">
          On its own page
        </Link>
      )}
      <RulesLink id="bureau" />
    </span>
  )
  return (
    <Section id="reputation" title={title} aside={aside}>
      {'cause' in reputation ? (
        <NoReport {...reputation} />
      ) : (
        <ReportView {...reputation} isFolded={href !== undefined} />
      )}
    </Section>
  )
}
