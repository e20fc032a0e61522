import type { ReactNode } from 'react'
import { formatCount, plural } from '@/lib/core/text'
import { STOP_CLASSES, type StopClass } from '@/lib/protocols/reputation/outcomes'
import { POLICY } from '@/lib/protocols/reputation/policy'
import type { Facts, SenderRecord } from '@/lib/protocols/reputation/reports'
import { formatLatency, formatShare } from '../ui/format'
import { Block, Line, Remark } from './block'
import { formatRatio } from './format'

const STOP_LABELS: Record<StopClass, string> = {
  screening: 'Blocked for their content',
  scope: "Outside the recipient's scope",
  volume: "Over the recipient's volume",
  qualification: 'Short of a qualification',
  mandate: 'Beyond a mandate',
}

export function FactsBlock({ facts }: { facts: Facts }): ReactNode {
  const { observations_90d, latency_ms } = facts
  const sample = plural(observations_90d, 'call or run', 'calls and runs')
  return (
    <Block id="reputation-facts" title="Facts" aside={`Last ${POLICY.recordDays} days`}>
      <Line label="Reachable" value={formatRatio(facts.reachability_90d)}>
        {observations_90d === 0 ? 'No reported call or nightly probe has counted.' : `Of ${sample} observed.`}
      </Line>
      <Line label="Unavailable" value={formatRatio(facts.unavailable_90d)}>
        {observations_90d > 0 &&
          `Of the same ${formatCount(observations_90d)}: it was there, and could take no work.`}
      </Line>
      <Line label="Median latency" value={formatLatency(latency_ms && Math.round(latency_ms.p50))}>
        {latency_ms ? `95% were within ${formatLatency(Math.round(latency_ms.p95))}.` : 'None was timed.'}
      </Line>
      <Line label="Contract violations reported" value={formatCount(facts.contract_violations_90d)} />
      <Line label="Refusals on no stated ground" value={formatCount(facts.unstated_refusals_90d)} />
      <Line label="Tasks that waited on their caller" value={formatCount(facts.input_required_90d)} />
      <Remark>
        The last three count only what reporters have sent us. Our nightly probes cannot see them.
      </Remark>
    </Block>
  )
}

export function SenderBlock({ sender }: { sender: SenderRecord }): ReactNode {
  const { window_days, threshold_refusers, witnessed_requests = 0, classes } = sender
  const shown = STOP_CLASSES.flatMap((id) => (classes[id] ? [{ id, ...classes[id] }] : []))
  return (
    <Block id="reputation-sender" title="As a sender" aside={`Last ${window_days} days`}>
      <Line label="Requests witnessed" value={formatCount(witnessed_requests)}>
        Those that a reporter carried, from any service of its anchor. Stopped ones are not among them.
      </Line>
      {shown.map(({ id, count, refusers, top_refuser_share }) => (
        <Line key={id} label={STOP_LABELS[id]} value={plural(count, 'stop')}>
          Class {id}: {plural(refusers, 'refuser')}, the largest with {formatShare(top_refuser_share)} of the
          stops.
        </Line>
      ))}
      <Remark>
        {shown.length === 0
          ? `No class of stopped requests has reached ${threshold_refusers} refusers. That is not a clean record: fewer are never shown.`
          : `A class is shown from ${threshold_refusers} refusers. Stops are other parties' decisions, and touch no score.`}
      </Remark>
    </Block>
  )
}
