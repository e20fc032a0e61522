interface Page {
  href: string
  label: string
  /** The paths at which a reader is there. */
  covers: RegExp
}

export interface SiteSection {
  label: string
  /** The section opens on the first. */
  pages: [Page, ...Page[]]
}

function page(href: string, label: string, covers = new RegExp(`^${href}(/|$)`)): Page {
  return { href, label, covers }
}

/** The whole site, as the header and the footer both show it. */
export const SECTIONS: SiteSection[] = [
  {
    label: 'Ratings',
    pages: [
      page('/', 'Services', /^\/($|services|endpoints|replies)/),
      page('/tiers', 'Tiers'),
      page('/lists', 'Lists'),
      page('/compare', 'Compare'),
      page('/agentrank', 'AgentRank'),
      page('/rankings', 'Reputation', /^\/(rankings|organizations)/),
    ],
  },
  { label: 'Check', pages: [page('/check', 'Check before paying')] },
  {
    label: 'Audits',
    pages: [
      page('/audits', 'Audit reports', /^\/audits(?!\/new)/),
      page('/audits/new', 'Commission an audit', /^\/(audits\/new|orders)/),
    ],
  },
  {
    label: 'Owners',
    pages: [
      page('/claim', 'Claim a service', /^\/claim/),
      page('/submit', 'Submit a service'),
      page('/cases', 'Cases', /^\/(cases|queue)/),
      page('/corrections', 'Corrections'),
    ],
  },
  {
    label: 'Data',
    pages: [
      page('/ecosystem', 'Ecosystem', /^\/(ecosystem|wallets)/),
      page('/sources', 'Sources'),
      page('/data', 'Downloads', /^\/(data|runs)/),
      page('/operator', 'Operator'),
    ],
  },
  { label: 'Methodology', pages: [page('/methodology', 'Methodology')] },
  { label: 'API', pages: [page('/docs/api', 'API reference'), page('/docs/mcp', 'MCP server')] },
  {
    label: 'Dashboard',
    pages: [
      page('/dashboard', 'Your services and cases', /^\/(dashboard(?!\/webhooks)|sign-in)/),
      page('/dashboard/webhooks', 'Your webhooks'),
    ],
  },
]
