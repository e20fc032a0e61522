import type { Metadata } from 'next'
import { headers } from 'next/headers'
import type { ReactNode } from 'react'
import { z } from 'zod'
import { PreviewNote } from '@/components/replies/preview-note'
import { ReplyForm } from '@/components/replies/reply-form'
import { BadAddress } from '@/components/shell/bad-address'
import { Dateline } from '@/components/shell/dateline'
import { EmptyState, PageHeading } from '@/components/ui/layout'
import { Link } from '@/components/ui/link'
import { Attribution, Words } from '@/components/ui/words'
import type { Account } from '@/lib/accounts/sessions'
import { requirePower } from '@/lib/accounts/standing'
import { accountIn } from '@/lib/api/accounts/credentials'
import { asRefusal, Refusal } from '@/lib/core/errors'
import { replyPath, signInPath } from '@/lib/core/paths'
import { offersPath } from '@/lib/policy/claims'
import { targetField } from '@/lib/policy/fields'
import { subjectField, subjectPath } from '@/lib/policy/subjects'
import { spellTarget } from '@/lib/policy/targets'
import { latestEdition } from '@/lib/queries/edition'
import { readPageQuery, type SearchParams } from '@/lib/queries/input'
import { requireAnswerable } from '@/lib/replies/answerable'
import { findOwnReply } from '@/lib/replies/read'
import { siteBureau } from '@/lib/runs/site-context'

export const metadata: Metadata = { title: 'Reply' }

const pageQuery = z.object({ target: targetField.default({ kind: 'rating' }) })

interface Asked {
  subject: string
  target: string
  account: Account | null
  privateUntil?: Date
}

async function Desk({ subject, target, account, privateUntil }: Asked): Promise<ReactNode> {
  const bureau = siteBureau()
  const claim = (
    <Link href={offersPath(subject)} className="link">
      Claim {subject}
    </Link>
  )
  if (!account) {
    return (
      <EmptyState title="A reply needs a verified claim">
        {claim}, or{' '}
        <Link href={signInPath(replyPath(subject, target))} className="link">
          sign in
        </Link>{' '}
        if you have already.
      </EmptyState>
    )
  }
  const proof = await requirePower(bureau.db, account.id, subject, 'reply').catch(asRefusal)
  if (proof instanceof Refusal) {
    return (
      <EmptyState title="A reply needs a verified claim">
        {proof.message} {claim}.
      </EmptyState>
    )
  }
  const own = await findOwnReply(bureau.db, { subject, target, accountId: account.id })
  return (
    <div className="mt-6 max-w-xl space-y-4">
      <p className="rounded-sm bg-wash px-3 py-2 text-xs">
        You reply as: <Attribution party={{ role: proof.role, proof }} />
      </p>
      {own?.notice && (
        <>
          <Words text={null} notice={own.notice} />
          <p className="text-sm">Your last reply to this was hidden. You may write another.</p>
        </>
      )}
      <PreviewNote until={privateUntil} />
      <ReplyForm
        isEarly={privateUntil !== undefined}
        subject={subject}
        target={target}
        present={own?.text ?? undefined}
      />
    </div>
  )
}

export default async function NewReplyPage({
  searchParams,
}: {
  searchParams: SearchParams
}): Promise<ReactNode> {
  const site = siteBureau().config.publicUrl
  const query = readPageQuery(pageQuery.extend({ subject: subjectField(site) }), await searchParams)
  if (typeof query === 'string') return <BadAddress problem={query} back="/" />
  const { subject, target } = query
  const bureau = siteBureau()
  const account = await accountIn(bureau, await headers())
  const [edition, answered] = await Promise.all([
    latestEdition(bureau.db),
    requireAnswerable(bureau, subject, target, account).catch(asRefusal),
  ])
  return (
    <>
      <Dateline edition={edition} trail={[[subject, subjectPath(subject)]]}>
        Reply
      </Dateline>
      <PageHeading title={`Reply for ${subject}`}>
        A reply appears beside what it answers, on the page and in the API. It never moves a score.
      </PageHeading>
      {answered instanceof Refusal ? (
        <EmptyState title="There is nothing here to answer">
          {answered.message}{' '}
          {!account && target.kind === 'finding' && (
            <>
              If its report is not public yet,{' '}
              <Link href={signInPath(replyPath(subject, spellTarget(target)))} className="link">
                sign in
              </Link>
              .
            </>
          )}
        </EmptyState>
      ) : (
        <>
          <p className="mt-6 text-sm wrap-anywhere">
            <span className="eyebrow block">In answer to</span>
            <Link href={answered.href} className="link">
              {answered.title}
            </Link>
          </p>
          <Desk
            subject={subject}
            target={spellTarget(target)}
            account={account}
            privateUntil={answered.privateUntil}
          />
        </>
      )}
    </>
  )
}
