import type { ReactNode } from 'react'
import { replyPagePath } from '@/lib/core/paths'
import { formatDay } from '@/lib/core/time'
import type { Notice } from '@/lib/disputes/notices'
import type { Reply, ReplyVersion } from '@/lib/replies/read'
import { Link } from '../ui/link'
import { Attribution, Words } from '../ui/words'

const PROOF_CHANGES = {
  verified: null,
  pending: 'That proof no longer stands.',
  lapsed: 'That proof has since lapsed.',
  withdrawn: 'That proof has since been withdrawn.',
}

/** One version: who said it on what proof, what they said, and to what. */
export function ReplyQuote({
  said: { party, proofState, text, answers },
  notice,
  children,
}: {
  said: ReplyVersion
  notice: Notice | null
  /** When it was said. */
  children: ReactNode
}): ReactNode {
  return (
    <article aria-label="Reply" className="max-w-3xl space-y-1 border-l-2 border-accent py-0.5 pl-3">
      <p className="text-xs">
        <Attribution party={party} /> <strong className="font-medium">{PROOF_CHANGES[proofState]}</strong>
      </p>
      <Words text={text} notice={notice} />
      <p className="text-xs text-muted wrap-anywhere">
        {children} · In answer to: {answers}
      </p>
    </article>
  )
}

export function ReplyList({ replies }: { replies: Reply[] }): ReactNode {
  if (replies.length === 0) return null
  return (
    <div className="my-2 space-y-3">
      {replies.map((reply) => (
        <ReplyQuote key={reply.id} said={reply} notice={reply.notice}>
          <Link href={replyPagePath(reply.id)} className="link">
            Reply of {formatDay(reply.at)}
            {reply.version > 1 && `, version ${reply.version}`}
          </Link>
        </ReplyQuote>
      ))}
    </div>
  )
}
