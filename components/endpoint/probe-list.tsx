import type { ReactNode } from 'react'
import { formatTime } from '@/lib/core/time'
import { REASONS } from '@/lib/core/verdicts'
import { describeObservation } from '@/lib/protocols/describe'
import { WARNINGS } from '@/lib/protocols/warnings'
import type { ProbeView } from '@/lib/queries/probes'
import { IN_UPTIME } from '@/lib/scoring/uptime'
import { AnswerLinks, ProceedingsNote } from '../replies/proceedings'
import { VerdictLabel } from '../ui/badges'
import { formatLatency } from '../ui/format'
import { Code, Facts } from '../ui/layout'

function Probe({ probe, isOpen }: { probe: ProbeView; isOpen: boolean }): ReactNode {
  const { asOf, verdict, reason, detail, status, latencyMs, excerpt, warnings, outcome, proceedings } = probe
  const isSetAside = proceedings.correction !== null
  return (
    <details open={isOpen} className="group">
      <summary className="grid list-none grid-cols-[1rem_1fr_auto] gap-x-2 py-2 hover:bg-wash/60 md:grid-cols-[1rem_11rem_6rem_minmax(0,1fr)_auto]">
        <span aria-hidden="true" className="size-4 text-center leading-4 text-muted group-open:rotate-90">
          ›
        </span>
        <time dateTime={asOf}>{formatTime(asOf)}</time>
        {isSetAside ? (
          <span className="font-medium text-muted">Set aside</span>
        ) : (
          <VerdictLabel verdict={verdict} />
        )}
        <span className="text-muted wrap-anywhere max-md:col-span-2 max-md:col-start-2 max-md:text-xs">
          {isSetAside && `Recorded as ${verdict}: `}
          {REASONS[reason].text}
          {detail && ` (${detail})`}
        </span>
        <span className="text-muted max-md:hidden">{formatLatency(latencyMs)}</span>
      </summary>
      <div className="grid gap-x-8 gap-y-3 pt-1 pb-4 md:pl-6 lg:grid-cols-2">
        <div className="min-w-0">
          <Facts
            facts={[
              ['Uptime', IN_UPTIME[outcome]],
              [
                'Answer',
                status === null
                  ? 'None'
                  : `HTTP ${status}${latencyMs === null ? '' : ` in ${formatLatency(latencyMs)}`}`,
              ],
              ['Recorded', formatTime(probe.probedAt)],
              ...describeObservation(probe.observation),
              ...warnings.map((warning): [string, string] => ['Warning', WARNINGS[warning]]),
            ]}
          />
          {outcome !== 'up' && (
            <AnswerLinks
              of={proceedings}
              about={`the probe of ${formatTime(asOf)}`}
              canDispute={outcome === 'down'}
            />
          )}
        </div>
        <div className="min-w-0 space-y-1">
          {excerpt && (
            <>
              <p className="eyebrow">Start of the answer</p>
              <Code>{excerpt}</Code>
            </>
          )}
          <p className="eyebrow pt-1">Repeat it</p>
          <Code>{probe.curl}</Code>
        </div>
      </div>
    </details>
  )
}

export function ProbeList({ probes }: { probes: ProbeView[] }): ReactNode {
  return probes.map((probe, index) => (
    <div key={probe.asOf} className="border-b border-rule text-sm">
      <Probe probe={probe} isOpen={index === 0} />
      <div className="pl-6">
        <ProceedingsNote of={probe.proceedings} />
      </div>
    </div>
  ))
}
