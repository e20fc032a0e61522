import { z } from 'zod'
import { health } from '../../health/schema'
import { ratingFilters } from '../../runs/routes'
import { runDetail, runSummary } from '../../runs/schemas'
import { linkedData, openApi } from '../bare/documents'
import { signedManifest, snapshot } from '../bare/snapshot'
import type { Operation } from '../operation'
import { NOT_PUBLISHED } from '../problems'

const RUN_ID = { id: "The run's id, or `latest`." }
const LINKED_DATA = { mediaType: 'application/ld+json', schema: linkedData }

export const RUN_OPERATIONS: Operation[] = [
  {
    id: 'getSnapshot',
    route: 'GET /data.json',
    summary: 'The latest run, whole and signed',
    description: 'It is streamed, one row to a line. Take it in place of fetching every service.',
    isUncounted: true,
    answers: { 200: { bare: snapshot } },
    sends: { 200: ['Content-Location'] },
    meanings: { 503: NOT_PUBLISHED },
  },
  {
    id: 'listRuns',
    route: 'GET /api/v1/runs',
    summary: 'The published runs',
    description: 'Newest first.',
    isPaged: true,
    answers: { 200: { many: runSummary } },
  },
  {
    id: 'getRun',
    route: 'GET /api/v1/runs/{id}',
    summary: 'One run',
    description: 'Its sources, its files, and a page of its ranked table as it was published.',
    params: RUN_ID,
    query: ratingFilters,
    fields: {
      q: 'Words that must each occur in the id or the name.',
      changed: 'Only the services whose tier changed in this run.',
    },
    isPaged: true,
    answers: { 200: { one: runDetail } },
    meanings: { 503: NOT_PUBLISHED },
  },
  {
    id: 'getRunFile',
    route: 'GET /runs/{id}/{file}',
    summary: "One of a run's files",
    description: 'It is gzipped where that is accepted, and counts as one request for each megabyte.',
    params: {
      ...RUN_ID,
      file: "`data.json`, `manifest.json`, `services.csv`, or any other name in the run's `files`.",
    },
    answers: {
      200: {
        mediaType: 'application/json',
        schema: z.union([snapshot, signedManifest]),
        otherTypes: ['application/x-ndjson', 'text/csv'],
      },
      307: null,
    },
    meanings: {
      307: '`latest` leads to the permanent address.',
      410: 'The file is no longer kept (`expired`).',
      503: NOT_PUBLISHED,
    },
  },
  {
    id: 'getCatalogue',
    route: 'GET /catalog.jsonld',
    summary: 'The runs that can be downloaded, as a DCAT catalogue',
    description: 'It counts as ten requests.',
    answers: { 200: LINKED_DATA },
  },
  {
    id: 'getThemes',
    route: 'GET /themes.jsonld',
    summary: 'The categories, as DCAT themes',
    answers: { 200: LINKED_DATA },
  },
]

export const INSTANCE_OPERATIONS: Operation[] = [
  {
    id: 'getOpenApi',
    route: 'GET /api/v1/openapi.json',
    summary: 'This API, as an OpenAPI 3.1 document',
    answers: { 200: { bare: openApi } },
  },
  {
    id: 'getHealth',
    route: 'GET /api/health',
    summary: 'Whether the instance is up',
    description:
      'It is 200 whenever the site can serve, also before the first run and while runs fail. ' +
      'To hear of those, have a monitor read `stale`, `run` and `failingSources`.',
    isUncounted: true,
    answers: { 200: { bare: health } },
    meanings: { 503: 'The database does not answer within 3 seconds (`database_unreachable`).' },
  },
]
