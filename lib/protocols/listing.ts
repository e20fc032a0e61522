import type { Protocol } from '@/lib/core/verdicts'
import { URL_DEFECTS } from './addresses'
import type { Warning } from './warnings'
import type { ListedTerms } from './x402/listed-input'

export const LISTING_LIMITS = { nameLength: 200, descriptionLength: 1000, endpoints: 32 }

/** Why a listing has nothing to probe. Each completes the sentence "It …" or "Its address …". */
export const SKIP_REASONS = {
  ...URL_DEFECTS,
  packages_only: 'is a package to install, with no hosted endpoint',
  unfilled_template: 'needs a value that the listing does not give',
  other_protocol: 'is not given as MCP, A2A or x402, the protocols that we probe',
  hidden: 'is not probed, since the registry hides the entry',
  unreadable: 'could not be read',
  no_file: 'leads to no registration file',
  file_unread: 'has not yielded a registration file yet',
  inactive: 'is marked inactive by its publisher',
  no_protocol: 'leads to no MCP, A2A or x402 endpoint',
} as const
export type SkipReason = keyof typeof SKIP_REASONS

export interface ListedEndpoint {
  protocol: Protocol
  url: URL
  /** The URL as the source spelt it. */
  asListed: string
  /** The source checked that this listing comes from the service, so it is not a stranger's word. */
  verified: boolean
  terms: ListedTerms | null
}

/** One source's claim. */
export interface Listing {
  /** Unique within its feed, and stable from one sweep to the next. */
  key: string
  name: string
  title: string
  description: string
  /** As `github.com/owner/name`. Absent if it names none, so that such a listing keeps its digest. */
  repository?: string
  endpoints: ListedEndpoint[]
  skipReason: SkipReason | null
  warnings: Warning[]
}

/** A listing that says nothing but where one endpoint is. */
export function bareListing(endpoint: Omit<ListedEndpoint, 'asListed' | 'verified'>): Listing {
  const { protocol, url } = endpoint
  return {
    key: `${protocol} ${url.href}`,
    name: '',
    title: '',
    description: '',
    endpoints: [{ ...endpoint, asListed: url.href, verified: false }],
    skipReason: null,
    warnings: [],
  }
}

export function unreadableListing(key: string): Listing {
  return { key, name: '', title: '', description: '', endpoints: [], skipReason: 'unreadable', warnings: [] }
}
