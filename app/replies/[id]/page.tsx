import type { Metadata } from 'next'
import { headers } from 'next/headers'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { HideForm } from '@/components/replies/hide-form'
import { PreviewNote } from '@/components/replies/preview-note'
import { ReplyQuote } from '@/components/replies/reply-list'
import { Dateline } from '@/components/shell/dateline'
import { JsonLink } from '@/components/ui/as-json'
import { PageHeading, Section } from '@/components/ui/layout'
import { Link } from '@/components/ui/link'
import { accountIn } from '@/lib/api/accounts/credentials'
import { asRefusal, Refusal } from '@/lib/core/errors'
import { replyPagePath, replyPath } from '@/lib/core/paths'
import { formatTime } from '@/lib/core/time'
import { mayHide } from '@/lib/disputes/hide'
import { readId } from '@/lib/policy/fields'
import { subjectPath } from '@/lib/policy/subjects'
import { readTarget, type Target } from '@/lib/policy/targets'
import { latestEdition } from '@/lib/queries/edition'
import { requireAnswerable } from '@/lib/replies/answerable'
import { findOwnReply, findReply, type ReplyVersion } from '@/lib/replies/read'
import { siteBureau } from '@/lib/runs/site-context'

export const metadata: Metadata = { title: 'Reply' }

export default async function ReplyPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const bureau = siteBureau()
  const id = readId((await params).id)
  const account = await accountIn(bureau, await headers())
  const reply = id && (await findReply(bureau.db, id, { account, now: bureau.now() }))
  if (!reply) notFound()
  const { subject, target, notice, earlier } = reply
  const [edition, answered] = await Promise.all([
    latestEdition(bureau.db),
    requireAnswerable(bureau, subject, readTarget(target) as Target, account).catch(asRefusal),
  ])
  const own = account && (await findOwnReply(bureau.db, { subject, target, accountId: account.id }))
  const canHide = !notice && (await mayHide(bureau, account, reply))
  const quote = (said: ReplyVersion): ReactNode => (
    <ReplyQuote key={said.version} said={said} notice={notice}>
      Version {said.version}, {formatTime(said.at)}
    </ReplyQuote>
  )
  return (
    <>
      <Dateline edition={edition} trail={[[subject, subjectPath(subject)]]}>
        Reply {reply.id}
      </Dateline>
      <PageHeading title={`Reply for ${subject}`}>
        These are its author's words, which we have not checked. They move no score.
      </PageHeading>
      {!(answered instanceof Refusal) && <PreviewNote until={answered.privateUntil} />}
      <div className="mt-6">{quote(reply)}</div>
      <p className="mt-4 flex flex-wrap gap-x-5 gap-y-1.5 text-sm">
        {answered instanceof Refusal ? (
          <span className="text-muted">What it answers is no longer published.</span>
        ) : (
          <Link href={answered.href} className="link">
            See what it answers
          </Link>
        )}
        {own?.id === reply.id && !notice && (
          <Link href={replyPath(subject, target)} className="link">
            Revise it
          </Link>
        )}
        <JsonLink href={`/api/v1${replyPagePath(reply.id)}`} />
      </p>
      {canHide && <HideForm item={`reply:${reply.id}`} />}
      {earlier.length > 0 && (
        <Section id="versions" title="Earlier versions">
          <div className="space-y-5">{earlier.map(quote)}</div>
        </Section>
      )}
    </>
  )
}
