import type { ReactNode } from 'react'
import type { AuditSource } from '@/lib/policy/audits'
import type { Finding } from '@/lib/policy/findings'

/** Where content came from, and whether that is the real GitHub. */
export interface Origin {
  source: AuditSource
  isLive: boolean
}

/** The address of a path at the audited commit. The sandbox's repositories have none. */
export function githubUrl({ source, isLive }: Origin, view: 'tree' | 'blob', file = ''): string | null {
  if (!isLive || source.kind !== 'github') return null
  const path = [source.path, file].flatMap((part) => part.split('/')).filter(Boolean)
  return [`https://${source.repository}`, view, source.commit, ...path.map(encodeURIComponent)].join('/')
}

export function Outbound({ href, children }: { href: string | null; children: ReactNode }): ReactNode {
  if (href === null) return children
  return (
    <a href={href} rel="noreferrer nofollow" className="link">
      {children}
    </a>
  )
}

/** A file within an archive leads to the archive. `plain` makes GitHub show Markdown by its lines. */
export function Place({ of: { file, line }, origin }: { of: Finding; origin?: Origin }): ReactNode {
  const [outer = file, inner] = file.split('!/')
  const url = origin ? githubUrl(origin, 'blob', outer) : null
  return (
    <span className="font-mono text-xs text-muted wrap-anywhere">
      <Outbound href={url && (inner ? url : `${url}?plain=1#L${line}`)}>
        <bdi>{file}</bdi>:{line}
      </Outbound>
    </span>
  )
}
