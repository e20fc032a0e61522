import type { ReactNode } from 'react'
import type { AuditView } from '@/lib/audits/views/view'
import { formatUsdc } from '@/lib/core/money'
import { auditPath, endpointPath, networkName, servicePath } from '@/lib/core/paths'
import { plural } from '@/lib/core/text'
import { formatTime } from '@/lib/core/time'
import { AUDIT_CAUSES } from '@/lib/policy/audits'
import { AUDIT_VERDICTS } from '@/lib/policy/findings'
import { Facts, Note, PageHeading } from '../ui/layout'
import { Link } from '../ui/link'
import { Rule } from '../ui/rule'
import { OnChain } from '../wallet/explorer'
import { countWords, NewerLink, verdictColour, verdictWords } from './labels'
import { githubUrl, type Origin, Outbound } from './source'

type Fact = [label: string, value: ReactNode]

interface Props {
  audit: AuditView
  origin: Origin
}

const MONO = 'font-mono text-xs'

function sourceFacts(origin: Origin): Fact[] {
  const { source } = origin
  if (source.kind === 'upload') return [['Source', 'An upload, with no publisher']]
  if (source.kind === 'mcp') {
    const link = (href: string, text: string): ReactNode => (
      <Link href={href} className="link">
        {text}
      </Link>
    )
    return [
      ['Service', link(servicePath(source.service), source.service)],
      ['Tool list of', link(endpointPath(source.endpointId), source.url)],
    ]
  }
  const place = [source.repository, source.path].filter(Boolean).join('/')
  return [
    [
      'Source',
      <Outbound key="source" href={githubUrl(origin, 'tree')}>
        {place}
      </Outbound>,
    ],
    [
      'Commit',
      <>
        <span className={MONO}>{source.commit}</span>
        {source.ref && source.ref !== source.commit && <span className="text-muted"> of {source.ref}</span>}
      </>,
    ],
  ]
}

function Payer({ audit: { paidBy }, origin: { isLive } }: Props): ReactNode {
  if (!paidBy) return 'Nobody'
  const chain = { network: paidBy.network, isLive }
  return (
    <>
      <OnChain chain={chain} kind="address" id={paidBy.payer} />
      <span className="block text-xs text-muted">
        {formatUsdc(paidBy.amount)} on <span className="capitalize">{networkName(paidBy.network)}</span>, in{' '}
        <OnChain chain={chain} kind="tx" id={paidBy.transaction}>
          {paidBy.transaction.slice(0, 14)}…
        </OnChain>
      </span>
      <span className="block text-xs text-muted">Paying changes no finding and no rating.</span>
    </>
  )
}

function Verdict({ audit: { verdict, counts, dismissed, details } }: Pick<Props, 'audit'>): ReactNode {
  const found = countWords(counts)
  return (
    <div className="border-b border-rule p-4 md:border-r md:border-b-0">
      <p className="eyebrow">
        <Rule id="audit-verdicts">Verdict</Rule>
      </p>
      <p className={`text-2xl font-semibold tracking-tight ${verdictColour(verdict)}`}>
        {verdictWords(verdict)}
      </p>
      <div className="mt-1 space-y-1 text-sm">
        {found && (
          <a href="#faults" className="link block">
            {found}
          </a>
        )}
        {details && details.unread.length > 0 && (
          <a href="#unread" className="link block">
            {plural(details.unread.length, 'file')} not read
          </a>
        )}
        {dismissed > 0 && (
          <p className="text-muted">
            {plural(dismissed, 'fault')} dismissed by a reviewer.{' '}
            {details &&
              details.signedVerdict !== verdict &&
              `As signed: ${AUDIT_VERDICTS[details.signedVerdict]}.`}
          </p>
        )}
        <p className="text-xs leading-relaxed text-muted">
          Nothing was run, and <Rule id="audit-limits">static analysis has limits</Rule>.
        </p>
      </div>
    </div>
  )
}

function Notices({ audit }: Pick<Props, 'audit'>): ReactNode {
  const { supersededBy, isOutdated, latestId, inPreview, publishAt, details, kind } = audit
  return (
    <>
      {supersededBy !== null && (
        <Note>
          <strong className="font-semibold">{isOutdated ? 'Superseded.' : 'Audited again.'}</strong>{' '}
          {isOutdated
            ? 'This report is of an earlier version, and keeps its replies.'
            : 'The latest report is of the same content, by the same rules.'}{' '}
          <Link href={auditPath(latestId)} className="link">
            Read the latest, audit {latestId}
          </Link>
          .
        </Note>
      )}
      {audit.newerInPreview && (
        <Note>
          <NewerLink of={audit} />.
        </Note>
      )}
      {inPreview && (
        <Note>
          <strong className="font-semibold">In preview until {formatTime(publishAt)}.</strong>{' '}
          {details
            ? 'You see all of it. Until then the public and the buyer see only its critical faults.'
            : 'Its verified author sees it first, and can answer. Until then only critical faults are shown, to the buyer too.'}
        </Note>
      )}
      {kind === 'upload' && (
        <Note>
          <strong className="font-semibold">Someone uploaded these files.</strong> They have no publisher, and
          the name is their own claim. This report says nothing of any published skill of that name, unless
          its hash is the same.
        </Note>
      )}
    </>
  )
}

export function Headline({ audit, origin }: Props): ReactNode {
  const { title, details, contentHash, ruleset, issuedAt, cause } = audit
  const size =
    details &&
    (details.toolCount === null ? plural(details.fileCount, 'file') : plural(details.toolCount, 'tool'))
  const facts: Fact[] = [
    ...sourceFacts(origin),
    [
      'Content',
      <>
        <span className={MONO}>{contentHash}</span>
        {size && <span className="whitespace-nowrap text-muted"> · {size}</span>}
      </>,
    ],
    [
      'Ruleset',
      <Rule key="ruleset" id="audits">
        {ruleset}
      </Rule>,
    ],
    ['Issued', `${formatTime(issuedAt)}. ${AUDIT_CAUSES[cause]}.`],
    ['Paid by', <Payer key="payer" audit={audit} origin={origin} />],
  ]
  const description = details?.skills.length === 1 && details.skills[0]?.description
  return (
    <>
      <PageHeading title={title}>
        {description && <span className="line-clamp-3 wrap-anywhere">In its own words: {description}</span>}
      </PageHeading>
      <Notices audit={audit} />
      <div className="mt-4 grid rounded-sm border border-rule bg-card md:grid-cols-[15.75rem_minmax(0,1fr)]">
        <Verdict audit={audit} />
        <div className="p-4">
          <Facts facts={facts} />
        </div>
      </div>
    </>
  )
}
