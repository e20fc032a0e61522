import type { ReactNode } from 'react'
import type { FormCheck } from '@/lib/api/check/page'
import type { Check } from '@/lib/api/check/schemas'
import { casePath, comparePath, endpointPath, servicePath, withQuery } from '@/lib/core/paths'
import { plural } from '@/lib/core/text'
import { formatTime } from '@/lib/core/time'
import { PROTOCOL_LABELS } from '@/lib/core/verdicts'
import { RULES_BY_CODE } from '@/lib/policy/check/rules'
import type { Reply } from '@/lib/replies/read'
import { Mark } from '../replies/mark'
import { ReplyList } from '../replies/reply-list'
import { TierBadge } from '../ui/badges'
import { formatLowestPrice, measuredPoints, uptimeSample } from '../ui/format'
import { Facts, Section } from '../ui/layout'
import { Link } from '../ui/link'
import { Rule } from '../ui/rule'
import { DECISION_LOOKS, DecisionBadge } from './decision'
import { CheckedTerms, PastedOptions } from './terms'

function formatAge(seconds: number): string {
  const hours = Math.floor(seconds / 3600)
  if (hours < 1) return 'under an hour'
  return hours < 48 ? plural(hours, 'hour') : plural(Math.floor(hours / 24), 'day')
}

function Rated({ service }: { service: NonNullable<Check['service']> }): ReactNode {
  const { id, name, tier, trust, proceedings } = service
  return (
    <>
      <Link href={servicePath(id)} className="link">
        {name}
      </Link>{' '}
      <TierBadge tier={tier} />{' '}
      {proceedings.replies.length > 0 && (
        <Mark kind="replied" href={servicePath(id)}>
          Owner replied
        </Mark>
      )}
      {trust.score !== null && (
        <span className="text-muted">
          Trust score {trust.score} ({measuredPoints(trust)} points measured)
        </span>
      )}
    </>
  )
}

function Evidence({ url, service, endpoint, evidence: { observedAt, ageSeconds } }: Check): ReactNode {
  const rated = service ? (
    <Rated service={service} />
  ) : (
    <>
      Not rated.{' '}
      <Link href={withQuery('/submit', { url: url.split('?')[0] })} className="link">
        Submit it
      </Link>
      , and the next run will probe it.
    </>
  )
  const probed = endpoint && (
    <>
      <Link href={endpointPath(endpoint.id)} className="link font-mono text-xs">
        {endpoint.url}
      </Link>{' '}
      <span className="text-muted">
        {PROTOCOL_LABELS[endpoint.protocol]}, uptime {uptimeSample(endpoint.uptime)}
      </span>
    </>
  )
  const age =
    observedAt && `Last confirmed ${formatAge(ageSeconds ?? 0)} ago, in the run of ${formatTime(observedAt)}`
  return (
    <Facts
      facts={[
        ['Service', rated],
        ['Endpoint', probed ?? 'None that Assay knows fits this URL.'],
        ['Evidence', age ?? 'No probe has confirmed this URL.'],
      ]}
    />
  )
}

function Alternatives({ service, alternatives }: Check): ReactNode {
  if (!service) return null
  const comparison = alternatives.length > 0 && (
    <Link href={comparePath([service, ...alternatives].map(({ id }) => id))} className="link">
      Compare them
    </Link>
  )
  return (
    <Section id="alternatives" title="Alternatives" aside={comparison}>
      {alternatives.length === 0 && (
        <p className="text-sm text-muted">Assay found no service like it that passes this check.</p>
      )}
      {alternatives[0]?.basis === 'category' && (
        <p className="mb-2 text-sm text-muted">
          None describes the same job. These are the best of its category that pass this check.
        </p>
      )}
      <ul className="-mt-2 text-sm">
        {alternatives.map((other) => (
          <li key={other.id} className="flex justify-between gap-4 border-b border-rule py-2.5">
            <div className="min-w-0 wrap-anywhere">
              <Rated service={other} />
              <p className="line-clamp-2 text-xs text-muted">{other.description}</p>
            </div>
            {other.lowestPrice && (
              <span className="whitespace-nowrap">from {formatLowestPrice(other.lowestPrice)}</span>
            )}
          </li>
        ))}
      </ul>
    </Section>
  )
}

export function CheckResult({
  answer,
  options,
  given,
}: FormCheck & { given: Record<string, string> }): ReactNode {
  const { decision, reasons, replies, cases } = answer
  const { label, colour, meaning } = DECISION_LOOKS[decision]
  return (
    <>
      <div className="rounded-sm border border-rule bg-card">
        <div className={`border-l-4 border-current px-4 py-3 ${colour}`}>
          <h2 className="text-3xl font-semibold tracking-tight">{label}</h2>
          <p className="mt-0.5 text-sm text-ink">{meaning}</p>
          <p className="mt-1 font-mono text-xs text-muted wrap-anywhere">{answer.url}</p>
        </div>
        <ul aria-label="Reasons" className="text-sm">
          {reasons.map(({ code, effect, text }) => (
            <li
              key={code}
              className="flex gap-x-3 gap-y-1 border-t border-rule px-4 py-2.5 max-sm:flex-col sm:items-baseline"
            >
              <DecisionBadge decision={effect} isEffect />
              <p className="min-w-0 leading-relaxed wrap-anywhere">
                <span className="font-medium">
                  <Rule id={`reason-${code}`}>{RULES_BY_CODE.get(code)?.label}</Rule>
                </span>
                . {text}
              </p>
            </li>
          ))}
        </ul>
        <div className="border-t border-rule px-4 py-3">
          <Evidence {...answer} />
        </div>
      </div>
      {replies.length + cases.length > 0 && (
        <Section id="replies" title="Replies and open cases">
          {cases.map(({ id, title }) => (
            <p key={id} className="my-1.5 text-sm wrap-anywhere">
              <Mark kind="waiting" href={casePath(id)}>
                Under review
              </Mark>{' '}
              {title}
            </p>
          ))}
          <ReplyList replies={replies as Reply[]} />
        </Section>
      )}
      <PastedOptions options={options} given={given} />
      <CheckedTerms answer={answer} />
      <Alternatives {...answer} />
    </>
  )
}
