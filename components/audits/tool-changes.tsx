import type { ReactNode } from 'react'
import type { FieldChange, ToolChange, ToolChanges } from '@/lib/audits/views/tool-changes'
import { plural } from '@/lib/core/text'
import { Folded } from './folded'

const COLOURS: Record<ToolChange['change'], string> = {
  added: 'text-reliable',
  removed: 'text-failing',
  changed: 'text-accent',
}

function Side({ label, text }: { label: string; text: string | null }): ReactNode {
  return (
    text !== null && (
      <p className="rounded-sm bg-wash px-3 py-1.5 text-xs leading-relaxed whitespace-pre-wrap">
        <span className="eyebrow block">{label}</span>
        <span className="font-mono">{text}</span>
      </p>
    )
  )
}

function Tool({ name, change, fields, fieldCount }: ToolChange): ReactNode {
  const pair = ({ field, before, after }: FieldChange, index: number): ReactNode => (
    <div key={index} className="mt-1.5">
      <bdi className="font-mono text-xs text-muted">{field}</bdi>
      <div className="grid gap-2 sm:auto-cols-fr sm:grid-flow-col">
        <Side label="Before" text={before} />
        <Side label="After" text={after} />
      </div>
    </div>
  )
  return (
    <li>
      <span className={`text-xs font-semibold capitalize ${COLOURS[change]}`}>{change}</span>{' '}
      <bdi className="font-mono text-xs font-medium">{name}</bdi>
      {fields.map(pair)}
      {fieldCount > fields.length && (
        <p className="mt-1 text-xs text-muted">And {plural(fieldCount - fields.length, 'more field')}.</p>
      )}
    </li>
  )
}

export function ChangeList({ changes }: { changes: ToolChanges }): ReactNode {
  const { added, removed, changed, instructions, tools } = changes
  const server: ToolChange[] = instructions
    ? [{ name: "The server's instructions", change: 'changed', fields: [instructions], fieldCount: 1 }]
    : []
  return (
    <>
      <p className="text-sm">
        {plural(added, 'tool')} added, {removed} removed and {changed} changed.{' '}
        {added + removed + changed > tools.length && `The first ${tools.length} are shown.`}
      </p>
      <Folded
        atFirst={4}
        items={[...server, ...tools].map((tool, index) => <Tool key={index} {...tool} />)}
      />
    </>
  )
}
