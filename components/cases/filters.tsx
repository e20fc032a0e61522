import Form from 'next/form'
import type { ReactNode } from 'react'
import { withQuery } from '@/lib/core/paths'
import type { StateFilter } from '@/lib/disputes/read'
import { Tab, Tabs } from '../ui/tabs'

const STATES: [StateFilter | undefined, string][] = [
  [undefined, 'All'],
  ['waiting', 'Waiting'],
  ['overdue', 'Overdue'],
  ['appealed', 'On appeal'],
  ['upheld', 'Upheld'],
  ['rejected', 'Rejected'],
  ['withdrawn', 'Withdrawn'],
]

interface Filters {
  subject?: string
  state?: StateFilter
}

export function StateTabs({ subject, state }: Filters): ReactNode {
  return (
    <Tabs label="States">
      {STATES.map(([one, label]) => (
        <Tab key={label} href={withQuery('/cases', { subject, state: one })} isCurrent={one === state}>
          {label}
        </Tab>
      ))}
    </Tabs>
  )
}

/** Puts a service or a repository into the address of a page. */
export function SubjectForm({
  path,
  action,
  subject,
  state,
}: Filters & { path: string; action: string }): ReactNode {
  return (
    <Form action={path} prefetch={false} className="mt-5 flex max-w-xl gap-2">
      <input
        key={subject}
        name="subject"
        aria-label="Service or repository"
        placeholder="A service's host or URL, or a repository"
        defaultValue={subject}
        autoCapitalize="none"
        spellCheck={false}
        className="field"
      />
      {state && <input type="hidden" name="state" value={state} />}
      <button type="submit" className="button">
        {action}
      </button>
    </Form>
  )
}
