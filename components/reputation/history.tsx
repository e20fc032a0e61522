import type { ReactNode } from 'react'
import { servicePath } from '@/lib/core/paths'
import { formatCount, plural } from '@/lib/core/text'
import { formatDay } from '@/lib/core/time'
import type { EnrolmentStep } from '@/lib/queries/enrolment-history'
import { Block, Line, Remark } from './block'

const AMENDMENTS_SHOWN = 5
const NAMES_SHOWN = 6

const ACTS: Record<EnrolmentStep['act'], string> = {
  enrolled: 'Enrolled',
  amended: 'Amended',
  withdrew: 'Asked to withdraw',
  rejoined: 'Rejoined',
}

function listed(label: string, names: string[] | null): string {
  if (!names?.length) return ''
  const rest = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : ''
  return `${label}: ${names.slice(0, NAMES_SHOWN).join(', ')}${rest}. `
}

function Step({ step }: { step: EnrolmentStep }): ReactNode {
  const { seq, at, act, key, isNewKey, keySource, effectiveAt } = step
  return (
    <Line label={`${ACTS[act]}${isNewKey ? ', with a new key' : ''}`} value={formatDay(at)}>
      {effectiveAt && `With effect from ${formatDay(effectiveAt)}. `}
      {listed('Capabilities', step.capabilities)}
      {listed('Promises', step.promises)}
      {listed('Competitors', step.competitors)}
      {(act === 'enrolled' || isNewKey) && (
        <>
          Key <span className="font-mono">{key}</span>
          {keySource && `, from ${keySource}`}.{' '}
        </>
      )}
      Entry {formatCount(seq)}.
    </Line>
  )
}

export function HistoryBlock({ subject, history }: { subject: string; history: EnrolmentStep[] }): ReactNode {
  // Only routine amendments are left out, so that a run of them can bury nothing.
  const routine = history.filter(({ act, isNewKey }) => act === 'amended' && !isNewKey)
  const left = new Set(routine.slice(0, -AMENDMENTS_SHOWN))
  return (
    <Block id="reputation-history" title="Enrolment history">
      {history
        .filter((step) => !left.has(step))
        .map((step) => (
          <Step key={step.seq} step={step} />
        ))}
      <Remark>
        {left.size > 0 && `Not shown: ${plural(left.size, 'earlier amendment')}. `}
        Nothing ever leaves{' '}
        <a href={`/api/v1${servicePath(subject)}/reputation/history`} className="link">
          this history
        </a>
        .
      </Remark>
    </Block>
  )
}
