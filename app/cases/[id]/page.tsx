import type { Metadata } from 'next'
import { headers } from 'next/headers'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { CaseDesk } from '@/components/cases/desk'
import { ExhibitBox } from '@/components/cases/facts'
import { describeShowing } from '@/components/cases/log'
import { CaseStanding } from '@/components/cases/standing'
import { Timeline } from '@/components/cases/timeline'
import { ReplyList } from '@/components/replies/reply-list'
import { Dateline } from '@/components/shell/dateline'
import { JsonLink } from '@/components/ui/as-json'
import { PageHeading, Section } from '@/components/ui/layout'
import { Link } from '@/components/ui/link'
import { accountIn } from '@/lib/api/accounts/credentials'
import { asRefusal, Refusal } from '@/lib/core/errors'
import { casePath, replyPath, withQuery } from '@/lib/core/paths'
import { capacityIn } from '@/lib/disputes/capacity'
import { type CaseFile, caseFileOf } from '@/lib/disputes/case-file'
import { mayHide } from '@/lib/disputes/hide'
import { requireCase } from '@/lib/disputes/records'
import { readId } from '@/lib/policy/fields'
import { subjectPath } from '@/lib/policy/subjects'
import { latestEdition } from '@/lib/queries/edition'
import { siteBureau } from '@/lib/runs/site-context'

interface Props {
  params: Promise<{ id: string }>
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: `Case ${readId((await params).id) ?? 'not found'}` }
}

function Remedy({ file: { subject, remedy, corrections } }: { file: CaseFile }): ReactNode {
  const made = corrections.at(-1)
  return (
    <Section id="remedy" title={made ? 'Correction' : 'Remedy sought'}>
      <p className="text-sm leading-relaxed wrap-anywhere">{remedy}</p>
      {made && (
        <p className="mt-1 text-xs text-muted">
          {describeShowing(made)}{' '}
          <Link href={withQuery('/corrections', { subject })} className="link">
            Corrections log
          </Link>
        </p>
      )}
    </Section>
  )
}

export default async function CasePage({ params }: Props): Promise<ReactNode> {
  const bureau = siteBureau()
  const [db, now] = [bureau.db, bureau.now()]
  const record = await requireCase(db, readId((await params).id)).catch(asRefusal)
  if (record instanceof Refusal) notFound()
  const [edition, file, account] = await Promise.all([
    latestEdition(db),
    caseFileOf(db, record, now),
    accountIn(bureau, await headers()),
  ])
  const capacity = account && (await capacityIn(bureau, account, record))
  const { id, kind, subject, replies } = file
  const canHide = await mayHide(bureau, account, record)
  const canReply = capacity !== null && !(capacity.proof instanceof Refusal)
  return (
    <>
      <Dateline edition={edition} trail={[['Cases', '/cases']]}>
        Case {id}: a {kind === 'dispute' ? 'dispute for' : 'complaint about'}{' '}
        <Link href={subjectPath(subject)} className="link">
          {subject}
        </Link>
      </Dateline>
      <PageHeading title={file.title} />
      <CaseStanding file={file} />
      <div className="grid items-start gap-x-12 lg:grid-cols-[minmax(0,1fr)_minmax(0,26rem)]">
        <div className="min-w-0 lg:order-last">
          <Section id="exhibit" title="In question" aside="As it stood when the case opened">
            <ExhibitBox {...file.exhibit} />
          </Section>
          <Remedy file={file} />
          {(canReply || replies.length > 0) && (
            <Section id="replies" title="Replies" aside="They move no score">
              <ReplyList replies={replies} />
              {canReply && (
                <Link href={replyPath(subject, `case:${id}`)} className="link text-sm">
                  Reply to this case
                </Link>
              )}
            </Section>
          )}
        </div>
        <div className="min-w-0">
          <Section id="timeline" title="Timeline" aside={<JsonLink href={`/api/v1${casePath(id)}`} />}>
            <Timeline events={file.events} canHide={canHide} />
          </Section>
          <CaseDesk record={record} capacity={capacity} now={now} />
        </div>
      </div>
    </>
  )
}
