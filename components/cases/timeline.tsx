import type { ReactNode } from 'react'
import { formatTime } from '@/lib/core/time'
import type { EventView } from '@/lib/disputes/case-file'
import type { EventType } from '@/lib/policy/case-moves'
import { HideForm } from '../replies/hide-form'
import { Attribution, Words } from '../ui/words'
import { FactBox } from './facts'

const HEADINGS: Record<EventType, string> = {
  opened: 'Opened',
  remeasured: 'Measured again',
  commented: 'Comment',
  ruled: 'Ruling',
  appealed: 'Appealed',
  corrected: 'Correction',
  withdrawn: 'Withdrawn',
}

function headingOf({ type, stage, outcome }: EventView): string {
  return outcome ? `${HEADINGS[type]}${stage === 'appeal' ? ' on appeal' : ''}: ${outcome}` : HEADINGS[type]
}

function isHideable({ party: { role }, text }: EventView): boolean {
  return role !== 'assay' && role !== 'reviewer' && Boolean(text)
}

export function Timeline({ events, canHide }: { events: EventView[]; canHide: boolean }): ReactNode {
  return (
    <ol className="ml-1">
      {events.map((event) => (
        <li
          key={event.id}
          id={`event-${event.id}`}
          className="relative space-y-1.5 border-l border-rule pb-6 pl-5 last:border-[transparent] last:pb-0"
        >
          <span
            aria-hidden="true"
            className={`absolute top-1.5 -left-[5px] size-[9px] rounded-full border border-edge ${event.outcome ? 'bg-ink' : 'bg-paper'}`}
          />
          <div>
            <div className="flex flex-wrap items-baseline justify-between gap-x-4">
              <h3 className="text-sm font-semibold">{headingOf(event)}</h3>
              <time dateTime={event.at} className="text-xs text-muted">
                {formatTime(event.at)}
              </time>
            </div>
            {event.party.role !== 'assay' && (
              <p className="text-xs">
                <Attribution party={event.party} />
              </p>
            )}
          </div>
          {event.text !== '' && <Words text={event.text} notice={event.notice} />}
          {event.facts.length > 0 && (
            <details open={event.facts.length === 1} className="space-y-1.5">
              <summary className="text-xs text-accent">Details</summary>
              <FactBox facts={event.facts} />
            </details>
          )}
          {canHide && isHideable(event) && <HideForm item={`event:${event.id}`} />}
        </li>
      ))}
    </ol>
  )
}
