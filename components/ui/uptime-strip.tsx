import type { ReactNode } from 'react'
import { plural } from '@/lib/core/text'
import { OUTCOMES, type Outcome, STRIP_RUNS } from '@/lib/scoring/uptime'

export const OUTCOME_LABELS: Record<Outcome, string> = {
  up: 'confirmed',
  down: 'failed',
  gated: 'gated',
  skipped: 'not counted',
}

// Heights differ too, so that the strip reads without colour.
const BARS: Record<Outcome | 'none', { colour: string; height: number }> = {
  up: { colour: 'fill-up', height: 20 },
  down: { colour: 'fill-failing', height: 9 },
  gated: { colour: 'fill-gated/60', height: 14 },
  skipped: { colour: 'fill-skipped', height: 5 },
  none: { colour: 'fill-rule', height: 1.5 },
}
const PITCH = 4

function describe(outcomes: Outcome[]): string {
  if (outcomes.length === 0) return 'Not probed yet'
  const counts = OUTCOMES.map(
    (kind) => [outcomes.filter((outcome) => outcome === kind).length, OUTCOME_LABELS[kind]] as const,
  )
  return `Last ${plural(outcomes.length, 'run')}: ${counts
    .filter(([count]) => count > 0)
    .map((pair) => pair.join(' '))
    .join(', ')}`
}

interface Props {
  /** Oldest first. */
  outcomes: Outcome[]
  slots?: number
  /** A tooltip for each run. */
  titles?: string[]
  className?: string
}

/** One bar a run, the latest on the right. A table has many strips, so each outcome is one path. */
export function UptimeStrip({
  outcomes,
  slots = STRIP_RUNS,
  titles = [],
  className = 'h-5 w-30',
}: Props): ReactNode {
  const blank = slots - outcomes.length
  const kinds: (Outcome | 'none')[] = [...Array<'none'>(blank).fill('none'), ...outcomes]
  const label = describe(outcomes)
  return (
    <svg
      role="img"
      aria-label={label}
      viewBox={`0 0 ${slots * PITCH} 20`}
      preserveAspectRatio="none"
      className={className}
    >
      <title>{label}</title>
      {Object.entries(BARS).map(([kind, { colour, height }]) => {
        const path = kinds
          .map((one, slot) => (one === kind ? `M${slot * PITCH} 20v-${height}h3v${height}z` : ''))
          .join('')
        return path && <path key={kind} d={path} className={colour} />
      })}
      {titles.map((title, index) => (
        <rect key={title} x={(blank + index) * PITCH} width={PITCH} height={20} fill="transparent">
          <title>{title}</title>
        </rect>
      ))}
    </svg>
  )
}

export function StripLegend(): ReactNode {
  return (
    <span className="inline-flex flex-wrap gap-x-3 gap-y-1">
      {OUTCOMES.map((outcome) => (
        <span key={outcome} className="inline-flex items-baseline gap-1">
          <svg aria-hidden="true" viewBox="0 0 8 20" className="h-3 w-1.5">
            <path d={`M0 20v-${BARS[outcome].height}h8v20z`} className={BARS[outcome].colour} />
          </svg>
          {OUTCOME_LABELS[outcome]}
        </span>
      ))}
    </span>
  )
}
