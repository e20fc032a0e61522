import Form from 'next/form'
import type { ReactNode } from 'react'
import type { AuditQuery } from '@/lib/api/audits/filters'
import type { AuditList } from '@/lib/audits/views/list'
import type { AuditKind } from '@/lib/audits/views/summary'
import { sum } from '@/lib/core/collections'
import { type Query, withQuery } from '@/lib/core/paths'
import { MAX_QUERY_LENGTH } from '@/lib/core/table'
import { formatCount } from '@/lib/core/text'
import { AUDIT_VERDICTS } from '@/lib/policy/findings'
import { Tab, Tabs } from '../ui/tabs'
import { verdictWords } from './labels'

const TABS: [label: string, kinds: AuditKind[]][] = [
  ['Skills and uploads', ['repository', 'upload']],
  ["The index's tool lists", ['index']],
  ['Commissioned tool lists', ['server']],
]

/** The kinds of the first tab that has something to show. */
export function openingKinds(counts: AuditList['kinds']): AuditKind[] | undefined {
  return (TABS.find(([, kinds]) => kinds.some((kind) => counts[kind])) ?? TABS[0])?.[1]
}

export function spellQuery({ kind, ...rest }: AuditQuery): Query {
  return { ...rest, kind: kind?.join(',') }
}

/** A plain GET form, so it works without scripts. */
export function SearchForm({ query: { q, verdict, kind, subject } }: { query: AuditQuery }): ReactNode {
  return (
    <search>
      <Form
        key={`${q} ${verdict}`}
        action="/audits"
        prefetch={false}
        className="mt-4 flex gap-2 max-sm:flex-wrap"
      >
        <input
          type="search"
          name="q"
          aria-label="Search audits"
          placeholder="Name, task, repository or host"
          maxLength={MAX_QUERY_LENGTH}
          defaultValue={q}
          className="field"
        />
        <select
          name="verdict"
          aria-label="Verdict"
          defaultValue={verdict}
          className="field max-sm:flex-1 sm:w-48 sm:shrink-0"
        >
          <option value="">Any verdict</option>
          {Object.entries({ ...AUDIT_VERDICTS, preview: verdictWords(null) }).map(([id, label]) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </select>
        {kind && <input type="hidden" name="kind" value={kind.join(',')} />}
        {subject && <input type="hidden" name="subject" value={subject} />}
        <button type="submit" className="button">
          Search
        </button>
      </Form>
    </search>
  )
}

interface TabProps {
  query: AuditQuery
  /** The kinds that the page lists. */
  shown?: AuditKind[]
  counts: AuditList['kinds']
}

export function KindTabs({ query, shown, counts }: TabProps): ReactNode {
  return (
    <Tabs label="Kinds">
      {TABS.map(([label, kind]) => (
        <Tab
          key={label}
          href={withQuery('/audits', spellQuery({ ...query, kind }))}
          isCurrent={kind.join() === shown?.join()}
        >
          {label}{' '}
          <span className="font-normal text-muted">
            {formatCount(sum(kind.map((one) => counts[one] ?? 0)))}
          </span>
        </Tab>
      ))}
    </Tabs>
  )
}
