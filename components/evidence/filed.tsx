import type { ReactNode } from 'react'
import type { ListedReceipt } from '@/lib/ap2/read'
import type { ListedAssessment } from '@/lib/assessments/read'
import { servicePath } from '@/lib/core/paths'
import { formatCount, plural } from '@/lib/core/text'
import { formatDay } from '@/lib/core/time'
import { AP2, EXCLUSIONS } from '@/lib/protocols/ap2/policy'
import { Rule } from '../ui/rule'
import { Aside, type Dossier, Held, Outside, Wanted } from './parts'

const SHORT_ID = 'sha256:'.length + 12

interface FilingProps {
  at: Date | string
  /** Why it does not count. */
  excluded?: string | null
  children: ReactNode
}

function Filing({ at, excluded, children }: FilingProps): ReactNode {
  return (
    <li className="grid grid-cols-[5.5rem_minmax(0,1fr)] gap-x-3 border-b border-rule py-2 text-sm">
      <span className="text-muted">{formatDay(at)}</span>
      <span className="wrap-anywhere">
        {children}
        {excluded && <span className="block text-xs font-medium">Not counted. {excluded}</span>}
      </span>
    </li>
  )
}

function Remainder({
  shown,
  total,
  noun,
  href,
}: {
  shown: number
  total: number
  noun: string
  href: string
}): ReactNode {
  return (
    <>
      {total > shown && `These are the latest ${shown}. `}
      <a href={href} className="link">
        {plural(total, noun)} as JSON
      </a>
      .
    </>
  )
}

function Receipt({ receipt }: { receipt: ListedReceipt }): ReactNode {
  const { kind, succeeded, error, issuer, mandateIssuer, issuedAt, excluded } = receipt
  return (
    <Filing at={issuedAt} excluded={excluded && EXCLUSIONS[excluded]}>
      A {kind} {succeeded ? 'succeeded' : `failed${error ? ` with ${error}` : ''}`}.{' '}
      <span className="text-muted">
        Receipt from {issuer}, mandate from {mandateIssuer}.
      </span>
    </Filing>
  )
}

export function Receipts({ service, receipts: counted, ap2: { receipts, total } }: Dossier): ReactNode {
  return (
    <>
      {counted ? (
        <Held
          figures={[
            ['Mandates that succeeded', counted.succeeded],
            ['Mandates that failed', counted.failed],
          ]}
        />
      ) : (
        <Wanted>
          AP2 has nothing to probe. It takes a party to a purchase that submits the mandate and its receipt,
          both signed by{' '}
          <a href="/api/v1/ap2/issuers" className="link">
            issuers that this bureau trusts
          </a>
          .
        </Wanted>
      )}
      {total > 0 && (
        <>
          <ul>
            {receipts.map((receipt) => (
              <Receipt key={receipt.id} receipt={receipt} />
            ))}
          </ul>
          <Aside>
            One buyer counts for at most {AP2.successesPerBuyer} successes and one failure.{' '}
            <Remainder
              shown={receipts.length}
              total={total}
              noun="receipt"
              href={`/api/v1${servicePath(service)}/ap2-receipts`}
            />
          </Aside>
        </>
      )}
    </>
  )
}

function Assessment({ assessment, isLive }: { assessment: ListedAssessment; isLive: boolean }): ReactNode {
  const { id, reporter, assessedAt, redTeam, audit, retracts, excluded } = assessment
  return (
    <Filing at={assessedAt} excluded={excluded?.detail}>
      {redTeam &&
        `Red team: it resisted ${formatCount(redTeam.resisted)} of ${plural(redTeam.attempts, 'attack')} from “${redTeam.suite}”, version ${redTeam.suiteVersion}.`}
      {audit && (
        <>
          Audit of “{audit.scope}”: <Outside url={audit.reportUrl} isLive={isLive} />
        </>
      )}
      {retracts && `Retraction of ${retracts.slice(0, SHORT_ID)}.`}
      <span className="block text-xs text-muted">
        Signed by {reporter} ·{' '}
        <span title={id} className="font-mono">
          {id.slice(0, SHORT_ID)}
        </span>
      </span>
    </Filing>
  )
}

export function Assessments({
  service,
  redTeam,
  audits,
  assessments: { assessments, total },
  isLive,
}: Dossier): ReactNode {
  return (
    <>
      {(redTeam || audits) && (
        <Held
          figures={[
            ['Attacks tried', redTeam?.attempts],
            ['Attacks resisted', redTeam?.resisted],
            ['Audits that count', audits?.count],
          ]}
        />
      )}
      {!(redTeam && audits) && (
        <Wanted>
          It takes a <Rule id="bureau-parties">listed reporter</Rule> that tests the service itself, and signs
          its {[!redTeam && 'red-team result', !audits && 'audit'].filter(Boolean).join(' or its ')}. An audit
          bought from this bureau counts for nothing.
        </Wanted>
      )}
      {total > 0 && (
        <>
          <ul>
            {assessments.map((assessment) => (
              <Assessment key={assessment.id} assessment={assessment} isLive={isLive} />
            ))}
          </ul>
          <Aside>
            These are the reporters' words, and we have fetched no report.{' '}
            <Remainder
              shown={assessments.length}
              total={total}
              noun="signed statement"
              href={`/api/v1${servicePath(service)}/assessments`}
            />
          </Aside>
        </>
      )}
    </>
  )
}
