import type { ReactNode } from 'react'
import { formatUsdc } from '@/lib/core/money'
import { formatCount } from '@/lib/core/text'
import type { Step } from '@/lib/graph/report'
import { formatShare } from '../ui/format'
import { Link } from '../ui/link'

export function AtLeast({ when }: { when: boolean }): ReactNode {
  return (
    when && <span className="text-xs font-normal whitespace-nowrap text-muted max-sm:block">at least </span>
  )
}

/** A step's count, volume, payers and top payer's share. The count leads to `href`. */
export function StepCells({
  step: { count, volume, payers, topPayerShare },
  isLowerBound,
  href,
}: {
  step: Step
  isLowerBound: boolean
  href?: string
}): ReactNode {
  if (count === 0 && isLowerBound) {
    return (
      <td colSpan={4} className="text-right text-muted">
        none seen
      </td>
    )
  }
  const isHidden = count > 0 && payers === 0
  return (
    <>
      <td className="text-right">
        <AtLeast when={isLowerBound} />
        {href && count > 0 ? (
          <Link href={href} className="link">
            {formatCount(count)}
          </Link>
        ) : (
          formatCount(count)
        )}
      </td>
      <td className="text-right">
        <AtLeast when={isLowerBound} />
        {formatUsdc(volume)}
      </td>
      <td className={`text-right ${isHidden ? 'text-muted' : ''}`}>
        <AtLeast when={isLowerBound && !isHidden} />
        {isHidden ? 'not visible' : formatCount(payers)}
      </td>
      <td className="text-right text-muted">{topPayerShare === null ? '—' : formatShare(topPayerShare)}</td>
    </>
  )
}
