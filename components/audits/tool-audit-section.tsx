import type { ReactNode } from 'react'
import type { ServiceAudits, ToolAudit } from '@/lib/audits/views/tool-audits'
import { auditPath, withQuery } from '@/lib/core/paths'
import { formatDay } from '@/lib/core/time'
import { ProceedingsNote } from '../replies/proceedings'
import { Section } from '../ui/layout'
import { Link } from '../ui/link'
import { RulesLink } from '../ui/rule'
import { AuditTable } from './audit-table'
import { countWords, VerdictTag } from './labels'
import { ChangeList } from './tool-changes'

interface Props {
  service: string
  free: ServiceAudits['free']
  commissioned?: ServiceAudits['commissioned']
}

function ToolList({ url, audit, changes }: ToolAudit): ReactNode {
  const found = countWords(audit.counts)
  return (
    <article className="mt-4 space-y-1.5 text-sm wrap-anywhere">
      <h3 className="font-mono text-xs font-medium">{url}</h3>
      <p>
        <VerdictTag verdict={audit.verdict} /> {found && `${found} ·`}{' '}
        <Link href={auditPath(audit.id)} className="link">
          Report of {formatDay(audit.issuedAt)}
        </Link>{' '}
        <span className="text-muted">
          {changes ? (
            <>
              · Since{' '}
              <Link href={auditPath(changes.since)} className="link">
                the list before
              </Link>
              :
            </>
          ) : (
            '· No change has been seen since.'
          )}
        </span>
      </p>
      <ProceedingsNote of={audit.proceedings} />
      {changes && <ChangeList changes={changes} />}
    </article>
  )
}

export function ToolAuditSection({ service, free: { toolLists, total }, commissioned }: Props): ReactNode {
  return (
    <Section id="tool-audit" title="Tool audit" aside={<RulesLink id="audits" />}>
      <p className="max-w-3xl text-sm leading-relaxed text-muted">
        {total === 0 && 'None yet: no probe has read a whole tool list here. '}
        Each confirmed tool list is audited free whenever it changes. Only findings of these audits that a
        reviewer has upheld bear on the rating.
      </p>
      {toolLists.map((list) => (
        <ToolList key={list.endpointId} {...list} />
      ))}
      {commissioned && commissioned.total > 0 && (
        <>
          <h3 className="mt-6 text-sm font-medium">Commissioned audits, which never bear on the rating</h3>
          <AuditTable audits={commissioned.audits} />
        </>
      )}
      {(total > toolLists.length || (commissioned && commissioned.total > commissioned.audits.length)) && (
        <Link href={withQuery('/audits', { subject: service })} className="link mt-3 block text-sm">
          Every audit of {service}
        </Link>
      )}
    </Section>
  )
}
