import { createHash } from 'node:crypto'
import { buffer } from 'node:stream/consumers'
import type { Config } from '@/lib/core/config'
import { digestOf } from '@/lib/core/digest'
import { plural } from '@/lib/core/text'
import { addDays } from '@/lib/core/time'
import type { Database } from '@/lib/db/client'
import type { PublishedRun } from '@/lib/queries/runs'
import {
  findManifest,
  listSnapshotFiles,
  readGzippedSnapshotFile,
  readSnapshotFile,
  type SnapshotFile,
} from '@/lib/queries/snapshots'
import { DATA_FILE, MANIFEST_FILE, PROBES_PART, SNAPSHOT_RETENTION } from '@/lib/snapshots/files'
import { readData } from '@/lib/snapshots/store'
import { csvOf, TABLES, type Table } from './tables'

export interface Download {
  name: string
  description: string
  mediaType: SnapshotFile['mediaType'] | 'text/csv'
  /** Null for a CSV, which is made when it is asked for. */
  bytes: number | null
  /** Null for a CSV, and for a data.json from before runs were signed. */
  sha256: string | null
}

export interface ReadableDownload extends Download {
  /** Differs whenever its bytes do, even between two databases. */
  version: string
  /** The size of what is read to send it. */
  sourceBytes: number
  read(): AsyncGenerator<string | Uint8Array>
  /** Given if it is stored so. */
  readGzipped?(): AsyncGenerator<Uint8Array>
}

const DESCRIPTIONS: Record<string, string> = {
  [DATA_FILE]: 'Every service, endpoint and wallet, with its figures and the evidence that they rest on.',
  [MANIFEST_FILE]: "The bureau's signed list of hashes. data.json holds a copy.",
  [PROBES_PART]: 'The probes behind each uptime.',
}

export function fileRetention({ keep }: Config): string {
  return `A run's files are kept for ${plural(keep.snapshotDays, 'day')}, and those of the last ${SNAPSHOT_RETENTION.runs} runs however old they are.`
}

/** The least time for which its files stay. Null once they are gone. */
export function keptUntil({ asOf, isDownloadable }: PublishedRun, { keep }: Config): Date | null {
  return isDownloadable ? addDays(asOf, keep.snapshotDays) : null
}

export function csvName({ section }: Table): string {
  return `${section}.csv`
}

function storedDownload(db: Database, run: PublishedRun, file: SnapshotFile): ReadableDownload {
  const { name, mediaType, bytes, sha256, isGzipped } = file
  return {
    ...{ name, mediaType, bytes, sha256 },
    description: DESCRIPTIONS[name] ?? "The transfers and wallets behind one network's payment graph.",
    version: sha256 ?? `${run.id}-${run.publishedAt.getTime()}`,
    sourceBytes: bytes,
    read: () => readSnapshotFile(db, run.id, name),
    ...(isGzipped && { readGzipped: () => readGzippedSnapshotFile(db, run.id, name) }),
  }
}

function csvDownload(
  db: Database,
  run: PublishedRun,
  table: Table,
  data: ReadableDownload,
): ReadableDownload {
  return {
    ...{ name: csvName(table), mediaType: 'text/csv', bytes: null, sha256: null },
    description: `The ${table.section} of data.json, one to a row.`,
    version: digestOf([data.version, ...Object.keys(table.columns)].join()),
    sourceBytes: data.sourceBytes,
    read: () => csvOf(table, readData(db, run.id), run.asOf),
  }
}

async function lastingFiles(db: Database, run: PublishedRun): Promise<SnapshotFile[]> {
  if (!(await findManifest(db, run.id))) return []
  const content = await buffer(readSnapshotFile(db, run.id, MANIFEST_FILE))
  const sha256 = createHash('sha256').update(content).digest('hex')
  return [
    { name: MANIFEST_FILE, mediaType: 'application/json', bytes: content.length, sha256, isGzipped: false },
  ]
}

/** A run's snapshot and then its CSVs. Once they have expired, only its manifest is left. */
export async function listDownloads(db: Database, run: PublishedRun): Promise<ReadableDownload[]> {
  const kept = await listSnapshotFiles(db, run.id)
  const stored = (kept.length > 0 ? kept : await lastingFiles(db, run)).map((file) =>
    storedDownload(db, run, file),
  )
  const data = stored.find(({ name }) => name === DATA_FILE)
  return data ? [...stored, ...TABLES.map((table) => csvDownload(db, run, table, data))] : stored
}
