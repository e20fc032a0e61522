import ipaddr from 'ipaddr.js'
import { parse } from 'tldts'

export type HostKind = 'local' | 'bare-ip' | 'paste' | 'collector' | 'named'

/** Anyone can put anything here, with no name attached. */
const PASTE_SITES = `pastebin.com paste.ee paste.rs pastes.io dpaste.com dpaste.org hastebin.com ghostbin.com
  rentry.co rentry.org glot.io termbin.com ix.io sprunge.us 0x0.st transfer.sh file.io temp.sh catbox.moe
  gofile.io anonfiles.com bashupload.com controlc.com justpaste.it privatebin.net paste.c-net.org
  cdn.discordapp.com bit.ly tinyurl.com is.gd`.split(/\s+/)

/** These exist to record whatever is sent to them, or to tunnel it to someone's own machine. */
const COLLECTORS = `webhook.site requestbin.com requestbin.net requestcatcher.com pipedream.net beeceptor.com
  hookbin.com postb.in ngrok.io ngrok.app ngrok-free.app ngrok-free.dev trycloudflare.com serveo.net loca.lt
  burpcollaborator.net oastify.com interact.sh oast.fun oast.live oast.me oast.online oast.pro oast.site
  dnslog.cn canarytokens.com`.split(/\s+/)

const LOCAL_RANGES = ['loopback', 'unspecified', 'private', 'linkLocal', 'uniqueLocal']

const STAND_IN_NAME =
  /^(?:your|my)(?:-?(?:app|api|site|domain|server|company|corp|org|organi[sz]ation|host|instance|service|endpoint|project|backend|name|url)){1,3}$/

export function isWithin(host: string, domain: string): boolean {
  return host === domain || host.endsWith(`.${domain}`)
}

/** What documentation writes for the reader's own host. Such a word under someone's domain is not one. */
export function isStandIn(host: string): boolean {
  const { domainWithoutSuffix } = parse(host, { allowPrivateDomains: true })
  return (
    /^(?:(?:www|api)\.)?example\.(?:com|org)$/.test(host) || STAND_IN_NAME.test(domainWithoutSuffix ?? '')
  )
}

/** Takes an address, or a host alone. */
export function kindOfHost(url: URL | string): HostKind {
  const name = typeof url === 'string' ? (URL.canParse(url) && new URL(url).hostname) || url : url.hostname
  const host = name.toLowerCase().replace(/^\[|\]$|\.$/g, '')
  if (ipaddr.isValid(host)) return LOCAL_RANGES.includes(ipaddr.process(host).range()) ? 'local' : 'bare-ip'
  if (!host.includes('.') || /\.(?:localhost|local|internal)$/.test(host)) return 'local'
  if (PASTE_SITES.some((site) => isWithin(host, site))) return 'paste'
  return COLLECTORS.some((site) => isWithin(host, site)) ? 'collector' : 'named'
}
