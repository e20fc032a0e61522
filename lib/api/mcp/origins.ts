import { LOOPBACK_NAMES } from '../accounts/origins'

/**
 * The transport must refuse an Origin that is not valid, to stop DNS rebinding. A rebinding page is served over
 * plain HTTP, as it has no certificate for this host. An instance on someone's own machine is closed to the web.
 */
export function isValidOrigin(origin: string, publicUrl: string): boolean {
  if (!URL.canParse(origin)) return false
  const { protocol, hostname } = new URL(origin)
  if (origin === publicUrl || LOOPBACK_NAMES.includes(hostname)) return true
  // Any other scheme is that of an installed application or extension.
  if (protocol !== 'https:') return protocol !== 'http:'
  return !LOOPBACK_NAMES.includes(new URL(publicUrl).hostname)
}
