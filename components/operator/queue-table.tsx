import type { ReactNode } from 'react'
import { formatUsdc } from '@/lib/core/money'
import { formatCount } from '@/lib/core/text'
import type { Queues, Tally } from '@/lib/queries/operator-queues'
import { Link } from '../ui/link'
import { FigureHead } from '../ui/table'
import { fromNow } from './format'
import { CellNote } from './labels'

function Row({
  name,
  note,
  count,
}: {
  name: ReactNode
  note?: ReactNode
  count: Pick<Tally, 'count'> & Partial<Tally>
}): ReactNode {
  return (
    <tr>
      <th scope="row">
        {name}
        <CellNote>{count.count > 0 && note}</CellNote>
      </th>
      <td className={`text-right ${count.count === 0 ? 'text-muted' : 'font-medium'}`}>
        {formatCount(count.count)}
        {count.isMore && '+'}
      </td>
    </tr>
  )
}

export function QueueTable({ queues, now }: { queues: Queues; now: Date }): ReactNode {
  const { audits, failedAudits, webhooks, cases, urgentCases, caseWarningDays, refunds } = queues
  const first = (words: string, tally: Tally): string | null =>
    tally.first && `${words} ${fromNow(tally.first, now)}`
  return (
    <table className="ledger">
      <FigureHead columns={['Queue', 'Count']} />
      <tbody>
        <Row name="Audits to make" count={audits} note={first('The oldest was queued', audits)} />
        <Row name="Audits that failed in the last 7 days" count={failedAudits} />
        <Row name="Webhook deliveries to send" count={webhooks} note={first('The first is due', webhooks)} />
        <Row
          name="Refunds owed"
          count={refunds}
          note={
            <>
              {formatUsdc(refunds.amount)} in all. See <code>assay refunds list</code>.
            </>
          }
        />
        <Row
          name={
            <Link href="/cases?state=waiting" className="link">
              Cases awaiting a ruling
            </Link>
          }
          count={cases}
          note={first('The first is due', cases)}
        />
        <Row name={`Of those, overdue or due within ${caseWarningDays} days`} count={urgentCases} />
      </tbody>
    </table>
  )
}
