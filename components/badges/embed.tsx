import type { ReactNode } from 'react'
import type { FigureId } from '@/lib/api/badges/figures'
import { badgePath, servicePath, withQuery } from '@/lib/core/paths'
import { Copyable } from '../ui/copyable'
import { Section } from '../ui/layout'

interface Props {
  /** The service's id. */
  service: string
  /** Our origin. */
  site: string
}

const NAMES: Record<FigureId, string> = {
  tier: 'Assay tier',
  score: 'Assay trust score',
  uptime: 'Assay uptime',
  agentRank: 'Assay AgentRank',
}

/** An id is escaped as a path, and none holds a quote or a bracket after that. */
function Snippets({ service, site, show }: Props & { show: FigureId }): ReactNode {
  const badge = withQuery(badgePath(service), { show: show === 'tier' ? undefined : show })
  const [page, name] = [site + servicePath(service), NAMES[show]]
  return (
    <div className="space-y-2 sm:[&>div]:grid-cols-[4.5rem_minmax(0,1fr)]">
      <img src={badge} alt={`${name} badge`} height={20} loading="lazy" className="max-w-full" />
      <Copyable label="Markdown">{`[![${name}](${site}${badge})](${page})`}</Copyable>
      <Copyable label="HTML">{`<a href="${page}"><img src="${site}${badge}" alt="${name}" height="20"></a>`}</Copyable>
    </div>
  )
}

/** A service's badges, with the Markdown and HTML that embed them. */
export function BadgeEmbed(props: Props): ReactNode {
  return (
    <Section id="badge" title="Badge" aside="It follows each run, and always carries its sample size.">
      <Snippets {...props} show="tier" />
      <details className="mt-3">
        <summary className="text-sm text-muted">Badges for the trust score, uptime and AgentRank</summary>
        <div className="mt-3 space-y-6">
          {(['score', 'uptime', 'agentRank'] as const).map((show) => (
            <Snippets key={show} {...props} show={show} />
          ))}
        </div>
      </details>
    </Section>
  )
}
