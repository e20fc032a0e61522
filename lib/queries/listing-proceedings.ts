import type { Database } from '@/lib/db/client'
import { type Asked, loadProceedings, type Proceedings } from '@/lib/replies/proceedings'
import type { EndpointView, ListingView } from './endpoints'

export type AnsweredListing = ListingView & { proceedings: Proceedings }
export type AnsweredEndpoint = Omit<EndpointView, 'listings'> & { listings: AnsweredListing[] }

/** Gives a function that puts proceedings beside the listings of any of these endpoints. */
export async function loadListingProceedings(
  db: Database,
  endpoints: EndpointView[],
): Promise<(endpoint: EndpointView) => AnsweredEndpoint> {
  const asked = (service: string, { id }: ListingView): Asked => ({
    subjects: [service],
    target: { kind: 'listing', listingId: id },
  })
  const proceedingsOf = await loadProceedings(
    db,
    endpoints.flatMap(({ service, listings }) => listings.map((listing) => asked(service, listing))),
  )
  return (endpoint) => ({
    ...endpoint,
    listings: endpoint.listings.map((listing) => ({
      ...listing,
      proceedings: proceedingsOf(asked(endpoint.service, listing)),
    })),
  })
}
