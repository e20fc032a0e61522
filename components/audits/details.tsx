import type { ReactNode } from 'react'
import type { AnsweredFinding, AuditDetails, AuditView } from '@/lib/audits/views/view'
import { auditPath, servicePath } from '@/lib/core/paths'
import { plural } from '@/lib/core/text'
import type { Finding } from '@/lib/policy/findings'
import { AnswerLinks, ProceedingsNote } from '../replies/proceedings'
import { TierBadge } from '../ui/badges'
import { Section } from '../ui/layout'
import { Link } from '../ui/link'
import { Folded } from './folded'
import { RuleLink, SeverityTag, VerdictTag } from './labels'
import { type Origin, Place } from './source'
import { ChangeList } from './tool-changes'

const COLUMNS = 'grid gap-x-6 gap-y-1 md:grid-cols-[15rem_minmax(0,1fr)]'

/** A section that is left out when it has nothing to list. */
function Listed(props: { id: string; title: string; aside: ReactNode; items: ReactNode[] }): ReactNode {
  const { items, ...section } = props
  return (
    items.length > 0 && (
      <Section {...section}>
        <Folded items={items} />
      </Section>
    )
  )
}

function Row({ head, children }: { head: ReactNode; children: ReactNode }): ReactNode {
  return (
    <li className={COLUMNS}>
      <div>{head}</div>
      <div>{children}</div>
    </li>
  )
}

function remark({ proceedings, ...finding }: Finding & Partial<AnsweredFinding>, origin?: Origin): ReactNode {
  const head = (
    <>
      <span className="block">
        {finding.severity !== 'note' && <SeverityTag severity={finding.severity} />}{' '}
        <RuleLink rule={finding.rule} />
      </span>
      <Place of={finding} origin={origin} />{' '}
      {proceedings && <AnswerLinks of={proceedings} about={`note ${finding.id}`} />}
    </>
  )
  return (
    <Row key={finding.id} head={head}>
      {finding.reason}
      <code className="block font-mono text-xs leading-relaxed text-muted">{finding.quote}</code>
      {proceedings && <ProceedingsNote of={proceedings} />}
    </Row>
  )
}

function skillRow({ path, copies, name, description, verdict }: AuditDetails['skills'][number]): ReactNode {
  const head = (
    <>
      <bdi className="block font-medium">{name}</bdi>
      <bdi className="font-mono text-xs text-muted">{path || '/'}</bdi>
    </>
  )
  return (
    <Row key={path} head={head}>
      <VerdictTag verdict={verdict} />{' '}
      {copies.length > 0 && (
        <span className="text-xs text-muted">
          {plural(copies.length, 'identical copy', 'identical copies')}
        </span>
      )}
      <span className="mt-0.5 line-clamp-2 text-xs leading-relaxed text-muted">{description}</span>
    </Row>
  )
}

function callRows({ services, calls }: AuditDetails): ReactNode[] {
  const rated = new Set(services.flatMap((service) => service.calls))
  const address = (call: string): ReactNode => (
    <code key={call} className="block font-mono text-xs leading-relaxed text-muted">
      {call}
    </code>
  )
  const unrated = <span className="text-muted">Not in the ratings</span>
  return [
    ...services.map(({ id, name, tier, score, calls: own }) => (
      <Row
        key={id}
        head={
          <Link href={servicePath(id)} className="link">
            {name}
          </Link>
        }
      >
        <TierBadge tier={tier} /> {score === null ? 'No trust score' : `Trust score ${score}`}
        {own.map(address)}
      </Row>
    )),
    ...calls
      .filter((call) => !rated.has(call))
      .map((call) => (
        <Row key={call} head={unrated}>
          {address(call)}
        </Row>
      )),
  ]
}

/** All of a report that is not a fault. */
export function Details({
  audit: { details, supersedes },
  origin,
}: {
  audit: AuditView
  origin: Origin
}): ReactNode {
  if (!details) return null
  const { unread, resolved, changes, capabilities, format, skills } = details
  const earlier = supersedes !== null && (
    <Link href={auditPath(supersedes)} className="link">
      Since audit {supersedes}
    </Link>
  )
  return (
    <>
      <Listed
        id="unread"
        title="Not read"
        aside="Any of these makes the verdict incomplete."
        items={unread.map(({ file, cause }, index) => (
          <Row key={index} head={<bdi className="font-mono text-xs">{file}</bdi>}>
            {cause}
          </Row>
        ))}
      />
      <Listed id="resolved" title="Resolved" aside={earlier} items={resolved.map((fault) => remark(fault))} />
      {changes && (
        <Section id="changes" title="What changed" aside={earlier}>
          <ChangeList changes={changes} />
        </Section>
      )}
      <Listed
        id="capabilities"
        title="Capabilities"
        aside="What it can do. None of this is a fault."
        items={capabilities.map((one) => remark(one, origin))}
      />
      <Listed
        id="format"
        title="Format notes"
        aside="They do not bear on the verdict."
        items={format.map((one) => remark(one, origin))}
      />
      <Listed
        id="skills"
        title={plural(skills.length, 'skill')}
        aside="Names and descriptions are their own."
        items={skills.length > 1 ? skills.map(skillRow) : []}
      />
      <Listed
        id="calls"
        title="Services that it calls"
        aside="As they are rated today"
        items={callRows(details)}
      />
    </>
  )
}
