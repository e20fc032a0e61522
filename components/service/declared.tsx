import type { ReactNode } from 'react'
import { formatCount } from '@/lib/core/text'
import { formatDay } from '@/lib/core/time'
import type { Declared } from '@/lib/owners/declared'
import type { Profile } from '@/lib/owners/profile'
import { EndpointLink } from '../endpoint/link'
import { Facts, Section } from '../ui/layout'
import { Words } from '../ui/words'
import { RetestResults } from './retest-results'

function Part({ title, note, children }: { title: string; note?: string; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0 space-y-1.5 text-sm">
      <h3 className="font-medium">{title}</h3>
      {note && <p className="text-xs text-muted">{note}</p>}
      {children}
    </div>
  )
}

function ownersLink(href: string | null): ReactNode {
  return (
    href && (
      <a href={href} rel="nofollow ugc noopener" className="link">
        {href.replace(/^mailto:/, '')}
      </a>
    )
  )
}

function ProfilePart({ profile }: { profile: Profile }): ReactNode {
  const facts: [string, ReactNode][] = [
    ['Name', profile.displayName],
    ['Website', ownersLink(profile.website)],
    ['Docs', ownersLink(profile.documentation)],
    ['Contact', ownersLink(profile.contact)],
  ]
  return (
    <Part
      title="Profile"
      note={`In its owner's words, of ${formatDay(profile.updatedAt)}. We have not checked them.`}
    >
      {profile.description && <Words text={profile.description} />}
      <Facts facts={facts.filter(([, value]) => value)} />
    </Part>
  )
}

function RetiredPart({ declared: { retiredRoutes, retiredRouteCount } }: { declared: Declared }): ReactNode {
  const shown =
    retiredRouteCount > retiredRoutes.length
      ? ` These are the latest ${retiredRoutes.length} of ${formatCount(retiredRouteCount)}.`
      : ''
  return (
    <Part title="Retired endpoints" note={`They are probed no more, and their history still counts.${shown}`}>
      <ul>
        {retiredRoutes.map((route) => (
          <li key={route.endpointId} className="border-b border-rule py-2 wrap-anywhere">
            <EndpointLink {...route} />
            <span className="text-xs text-muted">Since {formatDay(route.retiredAt)}.</span> {route.note}
          </li>
        ))}
      </ul>
    </Part>
  )
}

export function DeclaredSection({ declared }: { declared: Declared }): ReactNode {
  const { profile, retiredRouteCount, testWallets, latestRetest } = declared
  if (!profile && retiredRouteCount === 0 && testWallets.length === 0 && !latestRetest) return null
  return (
    <Section id="declared" title="From its owner" aside={<span className="eyebrow">Declared, 0 points</span>}>
      <div className="grid items-start gap-x-12 gap-y-6 lg:grid-cols-2">
        {profile && <ProfilePart profile={profile} />}
        {latestRetest && (
          <Part title="Latest re-test">
            <RetestResults retest={latestRetest} />
          </Part>
        )}
        {retiredRouteCount > 0 && <RetiredPart declared={declared} />}
        {testWallets.length > 0 && (
          <Part title="Test wallets" note="Their payments are not credited to this service.">
            <ul className="space-y-1 font-mono text-xs wrap-anywhere">
              {testWallets.map(({ address }) => (
                <li key={address}>{address}</li>
              ))}
            </ul>
          </Part>
        )}
      </div>
    </Section>
  )
}
