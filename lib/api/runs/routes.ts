import { oneOf } from '@/lib/core/choices'
import { Refusal } from '@/lib/core/errors'
import { runFilePath } from '@/lib/core/paths'
import { formatDay } from '@/lib/core/time'
import type { Database } from '@/lib/db/client'
import { readInput } from '@/lib/queries/input'
import {
  findNeighbours,
  findRun,
  LATEST,
  listDownloadableRuns,
  listRuns,
  type PublishedRun,
} from '@/lib/queries/runs'
import { areRatingsKept, listRunRatings, runFilters } from '@/lib/queries/runs-ratings'
import { findManifest } from '@/lib/queries/snapshots'
import { DATA_FILE } from '@/lib/snapshots/files'
import type { Handler } from '../bureau/route'
import { catalogue } from '../dcat'
import { requireEdition } from '../edition'
import { pageHeaders, queryOf, readSlice } from '../paging'
import { envelope } from '../respond'
import { csvName, fileRetention, listDownloads } from './downloads'
import { presentFile, presentNeighbour, presentRun, presentSources } from './present'
import { runDetail, runSummary } from './schemas'
import { sendDownload } from './send'
import { TABLES } from './tables'

export const ratingFilters = runFilters.extend({
  changed: oneOf(['true', 'false'])
    .transform((text) => text === 'true')
    .optional(),
})

async function requireRun(db: Database, id: string): Promise<PublishedRun> {
  if (id === LATEST) await requireEdition(db)
  const run = await findRun(db, id)
  if (!run) throw new Refusal(404, 'not_found', 'No published run has this id. /api/v1/runs lists them.')
  return run
}

/** Newest first, so a walk steps over the runs that were published after it began. */
export const getRuns: Handler = async ({ config, db }, request) => {
  const slice = readSlice(request)
  const newer = slice.runId
    ? await db.run.count({ where: { id: { gt: slice.runId }, publishedAt: { not: null } } })
    : 0
  const { runs, total } = await listRuns(db, { ...slice, offset: slice.offset + newer })
  const runId = slice.runId ?? (slice.offset === 0 ? runs[0]?.id : undefined)
  const headers = pageHeaders(request, { ...slice, runId }, total - newer)
  const data = runs.map((run) => presentRun(run, config))
  return envelope(runSummary, data, { headers })
}

export const getRun: Handler<{ id: string }> = async ({ config, db }, request, { id }) => {
  const [filters, slice] = [readInput(ratingFilters, queryOf(request)), readSlice(request)]
  const run = await requireRun(db, id === LATEST ? String(slice.runId ?? id) : id)
  const [{ previous, next }, files, areKept, { ratings, total }] = await Promise.all([
    findNeighbours(db, run),
    listDownloads(db, run),
    areRatingsKept(db, run),
    listRunRatings(db, run, filters, slice),
  ])
  const data = {
    ...presentRun(run, config),
    previous: presentNeighbour(previous),
    next: presentNeighbour(next),
    sources: presentSources(run),
    files: files.map((file) => presentFile(run, file, config.publicUrl)),
    ratings: areKept ? ratings : null,
  }
  return envelope(runDetail, data, { headers: pageHeaders(request, { ...slice, runId: run.id }, total) })
}

async function onceHad(db: Database, run: PublishedRun, name: string): Promise<boolean> {
  const parts = (await findManifest(db, run.id))?.snapshot.parts ?? []
  return [DATA_FILE, ...TABLES.map(csvName), ...parts.map((part) => part.name)].includes(name)
}

export const getRunFile: Handler<{ id: string; file: string }> = async ({ config, db }, request, params) => {
  const run = await requireRun(db, params.id)
  const files = await listDownloads(db, run)
  const file = files.find(({ name }) => name === params.file)
  if (file && params.id === LATEST) {
    const headers = { location: runFilePath(run.id, file.name), 'cache-control': 'no-cache' }
    return new Response(null, { status: 307, headers })
  }
  if (file) return sendDownload(config, request, file)
  if (await onceHad(db, run, params.file)) {
    const detail = `The files of run ${run.id}, of ${formatDay(run.asOf)}, have expired. ${fileRetention(config)} /api/v1/runs/${run.id} has what is left of it.`
    throw new Refusal(410, 'expired', detail)
  }
  const others = files.length > 0 ? ` It has ${files.map(({ name }) => name).join(', ')}.` : ''
  throw new Refusal(404, 'not_found', `Run ${run.id} has no such file.${others}`)
}

export const getCatalogue: Handler = async ({ config, db }) => {
  const runs = []
  for (const run of await listDownloadableRuns(db)) runs.push({ run, files: await listDownloads(db, run) })
  return Response.json(catalogue(config, runs), {
    headers: { 'content-type': 'application/ld+json', 'cache-control': 'no-cache' },
  })
}
