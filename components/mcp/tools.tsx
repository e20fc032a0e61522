import type { Tool } from '@modelcontextprotocol/server'
import type { ReactNode } from 'react'
import { dig } from '@/lib/core/json'
import { Entries } from '../ui/prose'

function Arguments({ properties = {}, required = [] }: Tool['inputSchema']): ReactNode {
  return (
    <ul className="mt-1.5 space-y-0.5 text-xs text-muted">
      {Object.entries(properties).map(([name, schema]) => (
        <li key={name}>
          <code className="font-mono text-ink">{name}</code>
          {required.includes(name) ? ' (required): ' : ': '}
          {String(dig(schema, 'description') ?? '')}
        </li>
      ))}
    </ul>
  )
}

/** The tools, as the server itself lists them. */
export function ToolList({ tools }: { tools: Tool[] }): ReactNode {
  return (
    <Entries
      entries={tools.map(({ name, description, inputSchema }) => ({
        id: name,
        term: <code className="font-mono text-xs font-semibold">{name}</code>,
        definition: (
          <>
            {description}
            <Arguments {...inputSchema} />
          </>
        ),
      }))}
    />
  )
}
