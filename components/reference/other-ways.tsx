import type { ReactNode } from 'react'
import { Entries } from '../ui/prose'
import { Described } from './text'

const WAYS: [href: string, name: string, what: string][] = [
  [
    '/api/v1/openapi.json',
    'OpenAPI 3.1',
    'All of this reference as one document, to generate a client from. `x-provenance` labels each field.',
  ],
  ['/docs/mcp', 'MCP server', 'Search, compare and check as tools for an agent, at `/mcp`.'],
  ['/llms.txt', 'llms.txt', 'A guide to this site for a model that can only fetch.'],
  [
    '/check',
    'assay/client',
    "The package's own client. Its `checkHook` makes the official x402 client ask Assay before it signs, and it signs what is sent to the bureau.",
  ],
  [
    '/docs/api/webhooks',
    'Webhooks',
    'Signed and retried, when a tier, a wallet, a price, a tool list or a case changes.',
  ],
  [
    '/docs/api/lists#getServiceFeed',
    'Atom feeds',
    "Add `/feed.atom` to the address of any service's page, or any list's.",
  ],
  ['/docs/api/embedding', 'Badges', 'An SVG for your README, with the sample size beside its figure.'],
  ['/data', 'Downloads', 'Every figure of a run, signed, as JSON and CSV.'],
]

export function OtherWays(): ReactNode {
  const entries = WAYS.map(([href, name, what]) => ({
    id: `way-${name.replace(/\W+/g, '-').toLowerCase()}`,
    term: (
      <a href={href} className="link">
        {name}
      </a>
    ),
    definition: <Described>{what}</Described>,
  }))
  return <Entries entries={entries} />
}
