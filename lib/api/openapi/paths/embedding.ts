import { badgeQuery } from '../../badges/service'
import type { Operation } from '../operation'

const svg = { mediaType: 'image/svg+xml' }
const png = { 200: { mediaType: 'image/png' } }

const PREVIEW = 'A social preview of 1200 by 630 pixels. Its design may change.'

export const EMBEDDING_OPERATIONS: Operation[] = [
  {
    id: 'getServiceBadge',
    route: 'GET /api/v1/services/{id}/badge.svg',
    summary: "A service's badge",
    description:
      'One figure with its sample size. It says when its evidence is stale, and when it is from the sandbox. ' +
      'For an unknown service the 404 is a badge too.',
    params: { id: "The service's id." },
    query: badgeQuery,
    answers: { 200: svg, 404: svg },
  },
  {
    id: 'getSitePreview',
    route: 'GET /preview.png',
    summary: "The site's preview",
    description: PREVIEW,
    answers: png,
  },
  ...(['Service', 'List', 'Audit'] as const).map((kind): Operation => {
    const name = kind.toLowerCase()
    return {
      id: `get${kind}Preview`,
      route: `GET /${name}s/{id}/preview.png`,
      summary: `One ${name}'s preview`,
      description: PREVIEW,
      params: { id: `The ${name}'s id.` },
      answers: png,
    }
  }),
]
