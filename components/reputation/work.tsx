import type { ReactNode } from 'react'
import { formatCount, plural } from '@/lib/core/text'
import { formatDay } from '@/lib/core/time'
import type { PromiseClass } from '@/lib/protocols/reputation/outcomes'
import { EXCLUSIONS, type Exclusion, POLICY } from '@/lib/protocols/reputation/policy'
import type { Candor, Evidence, PromiseRecord } from '@/lib/protocols/reputation/reports'
import { formatShare } from '../ui/format'
import { Rule } from '../ui/rule'
import { Block, Line, Remark } from './block'
import { EXCLUSION_LABELS, formatRatio } from './format'

const PROMISE_CLASSES: Record<PromiseClass, string> = {
  'mesh-verifiable': 'checked by reporters on each call',
  'probe-verifiable': 'checked only where a probe covers it',
  'attested-only': 'nobody can check it, and it never scores',
}

export function EvidenceBlock({ evidence }: { evidence: Evidence }): ReactNode {
  const { events, oldest, newest, half_life_days, probe_share, excluded } = evidence
  const reasons = (Object.keys(EXCLUSIONS) as Exclusion[]).filter((reason) => excluded[reason])
  return (
    <Block id="reputation-evidence" title="Evidence">
      <Line label="Events scored" value={formatCount(events)}>
        {oldest && newest
          ? `From ${formatDay(oldest)} to ${formatDay(newest)}. Each loses half its weight in ${half_life_days} days. Probes with a known answer carry ${formatShare(probe_share)} of the weight.`
          : 'No reporter or buyer has yet brought work of this kind that could score.'}
      </Line>
      {reasons.map((reason) => (
        <Line
          key={reason}
          label={
            <>
              Excluded:{' '}
              <Rule id={`bureau-exclusion-${reason}`}>{EXCLUSION_LABELS[reason].toLowerCase()}</Rule>
            </>
          }
          value={formatCount(excluded[reason] ?? 0)}
        >
          {EXCLUSIONS[reason]}
        </Line>
      ))}
      <Remark>
        {reasons.length === 0
          ? 'No verdict has been excluded.'
          : 'An excluded verdict is recorded, and counts neither for the agent nor against it.'}
      </Remark>
    </Block>
  )
}

function describeRefusals(refusals: Candor['refusals']): string {
  const { caller_anchors, top_caller_share, corroborated_share } = refusals
  if (top_caller_share === null) return ''
  return `They came from ${plural(caller_anchors, 'caller anchor')}, the largest sending ${formatShare(top_caller_share)}. A screener or a gate bore out ${formatShare(corroborated_share ?? 0)}.`
}

export function CandorBlock({ candor }: { candor: Candor }): ReactNode {
  const { silent_failure_rate, decline_rate, refusals } = candor
  return (
    <Block id="reputation-candor" title="Candour">
      <Line label="Silent failure rate" value={formatRatio(silent_failure_rate)}>
        {silent_failure_rate === null
          ? 'No work has been scored.'
          : 'How much of its work it wrongly called a success.'}
      </Line>
      <Line label="Decline rate" value={formatRatio(decline_rate)}>
        {decline_rate === null
          ? 'No work has been scored or declined.'
          : 'How much of the work offered it turned down at the start. That never moves the score.'}
      </Line>
      <Line label={`Refusals in ${POLICY.recordDays} days`} value={formatCount(refusals.count_90d)}>
        Requests that it judged harmful or out of scope. A refusal is no fault. {describeRefusals(refusals)}
      </Line>
    </Block>
  )
}

function PromiseLine({ promise }: { promise: PromiseRecord }): ReactNode {
  const { id, text, held_90d, checks_90d, retired } = promise
  const isOwnWord = promise.class === 'attested-only'
  const sample = checks_90d === 0 ? 'Not checked in this window.' : `${plural(checks_90d, 'check')}.`
  return (
    <Line
      label={text === null ? <span className="text-muted">Its text has been removed.</span> : <q>{text}</q>}
      value={
        isOwnWord ? (
          <span className="eyebrow">The agent's word</span>
        ) : held_90d === null ? null : (
          `${formatShare(held_90d)} held`
        )
      }
    >
      <span className="font-mono">{id}</span> is {promise.class}: {PROMISE_CLASSES[promise.class]}.{' '}
      {!isOwnWord && sample} {retired && 'It no longer makes this promise.'}
    </Line>
  )
}

export function PromiseBlock({ promises }: { promises: PromiseRecord[] }): ReactNode {
  return (
    <Block id="reputation-promises" title="Promises" aside={`Last ${POLICY.recordDays} days`}>
      {promises.map((promise) => (
        <PromiseLine key={promise.id} promise={promise} />
      ))}
      {promises.length === 0 && <Remark>It has declared no promise.</Remark>}
    </Block>
  )
}
