import { dashboardPath } from '@/lib/core/paths'

/** Where to go after signing in: the path asked for if it is this site's, and otherwise the dashboard. */
export function pathAfterSignIn(asked: unknown, site: string): string {
  const url = typeof asked === 'string' && asked.startsWith('/') ? URL.parse(asked, site) : null
  // `/.//host` resolves to a path that a browser would then read as another site.
  const isOwn = url?.origin === site && !url.pathname.startsWith('//')
  return isOwn ? url.pathname + url.search + url.hash : dashboardPath()
}
