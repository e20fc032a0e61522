import type { ReactNode } from 'react'
import type { AuditView } from '@/lib/audits/views/view'
import { auditPath } from '@/lib/core/paths'
import { formatTime } from '@/lib/core/time'
import { Copyable } from '../ui/copyable'
import { Code, REMARK, Section } from '../ui/layout'
import { VerifyButton } from './verify-button'

interface Props {
  audit: AuditView
  /** Our origin. */
  site: string
}

export function BadgeSection({ audit: { id }, site }: Props): ReactNode {
  const [page, badge] = [auditPath(id), `/api/v1${auditPath(id)}/badge.svg`]
  const markdown = (query: string): string =>
    `[![Assay audit](${site}${badge}${query})](${site}${page}${query})`
  return (
    <Section id="badge" title="Badge">
      <div className="space-y-3">
        <img src={badge} alt="This report's badge" height={20} className="max-w-full" />
        <p className={REMARK}>
          Markdown for a README. The first follows each published audit. The second stays with this report,
          and says when it is superseded.
        </p>
        <Copyable label="Latest">{markdown('?latest')}</Copyable>
        <Copyable label="This one">{markdown('')}</Copyable>
      </div>
    </Section>
  )
}

export function SignatureSection({ audit: { id, contentHash, publishAt, details }, site }: Props): ReactNode {
  const path = `/api/v1${auditPath(id)}/report`
  return (
    <Section id="signature" title="Check this report">
      {details === null ? (
        <p className={REMARK}>
          The signed report cannot be shown in part, so it waits for the author's preview to end, at{' '}
          {formatTime(publishAt)}.
        </p>
      ) : (
        <div className="space-y-3">
          <p className={REMARK}>
            <a href={path} className="link">
              The signed JSON
            </a>{' '}
            never changes. Rulings and replies come later, and are not part of it.
          </p>
          <Code>{`assay verify ${site}${path}`}</Code>
          <VerifyButton auditId={id} contentHash={contentHash} />
        </div>
      )}
    </Section>
  )
}
