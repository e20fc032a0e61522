import type { ReactNode } from 'react'
import type { AuditView } from '@/lib/audits/views/view'
import { auditPath, signInPath } from '@/lib/core/paths'
import { offersPath } from '@/lib/policy/claims'
import { AnswerLinks, ProceedingsNote } from '../replies/proceedings'
import { PushChange } from '../sandbox/push-change'
import { Section } from '../ui/layout'
import { Link } from '../ui/link'
import { ReauditButton } from './reaudit-button'
import type { Origin } from './source'

interface Props {
  audit: AuditView
  origin: Origin
  isAuthor: boolean
}

function Invitation({ audit: { id, subject, kind }, isAuthor }: Props): ReactNode {
  if (subject === null) return null
  if (isAuthor) {
    const again =
      kind === 'index'
        ? 'A changed list is audited again by the next run.'
        : 'Once you have changed it, have it audited again: that report is published at once.'
    return `You have proven ${subject}, so you can reply to this report or to any fault, and dispute a fault. ${again}`
  }
  return (
    <>
      Is it yours?{' '}
      <Link href={offersPath(subject)} className="link">
        Claim {subject}
      </Link>{' '}
      or{' '}
      <Link href={signInPath(auditPath(id))} className="link">
        sign in
      </Link>
      , to reply to any fault, dispute it, and have a new version audited. All of that is free.
    </>
  )
}

/** Replies to the whole report, and what its author can do. */
export function Answers(props: Props): ReactNode {
  const { audit, origin, isAuthor } = props
  const { id, kind, source, proceedings } = audit
  return (
    <Section
      id="replies"
      title="The author's answer"
      aside={<AnswerLinks of={proceedings} about="this report" />}
    >
      <ProceedingsNote of={proceedings} />
      <div className="max-w-3xl space-y-3">
        <p className="text-sm leading-relaxed text-muted wrap-anywhere">
          <Invitation {...props} />
        </p>
        {isAuthor && kind !== 'index' && <ReauditButton auditId={id} />}
        {!origin.isLive && source.kind === 'github' && <PushChange repository={source.repository} />}
      </div>
    </Section>
  )
}
