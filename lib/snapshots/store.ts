import { pipeline, Readable, type Transform } from 'node:stream'
import { promisify } from 'node:util'
import { constants, createGunzip, createGzip, gzip } from 'node:zlib'
import { readAhead } from '@/lib/core/promises'
import { type Database, Prisma, type Queries } from '@/lib/db/client'
import { select } from '@/lib/db/prepared'
import { FileDigest } from './digests'
import { PROBES_PART } from './files'
import type { PartEntry } from './manifest'

const PIECE_BYTES = 256 * 1024
// Most of the bulk is hashes and addresses, which no effort shrinks further.
const GZIP = { chunkSize: PIECE_BYTES, level: constants.Z_BEST_SPEED, windowBits: 13 }
/** A download's piece of this size is collected young. One of a megabyte waits for a full collection, with all its like. */
const DATA_PIECE_LENGTH = 32 * 1024
const STAGED_PROBES = 'staged probes'

type Content = AsyncIterable<Uint8Array> | Iterable<string>

function through(content: Content, codec: Transform): AsyncIterable<Buffer> {
  // A failure reaches whoever reads the codec.
  return pipeline(Readable.from(content, { objectMode: false }), codec, () => {})
}

/** A part as one gzip stream, a piece at a time. It fails rather than end early if the part is dropped meanwhile. */
export async function* readGzippedPart(db: Queries, runId: number, part: string): AsyncGenerator<Uint8Array> {
  const count = await db.snapshotPartPiece.count({ where: { runId, part } })
  for (let position = 0; position < Math.max(count, 1); position++) {
    const where = { runId_part_position: { runId, part, position } }
    yield (await db.snapshotPartPiece.findUniqueOrThrow({ where })).gzipped
  }
}

export async function* readPart(db: Queries, runId: number, part: string): AsyncGenerator<Uint8Array> {
  yield* through(readGzippedPart(db, runId, part), createGunzip({ chunkSize: PIECE_BYTES }))
}

async function storePiece(db: Queries, runId: number, part: string, gzipped: Uint8Array): Promise<void> {
  await db.$executeRaw`
    INSERT INTO snapshot_part_pieces (run_id, part, position, gzipped)
    SELECT ${runId}, ${part}, coalesce(max(position) + 1, 0), ${gzipped}
    FROM snapshot_part_pieces WHERE run_id = ${runId} AND part = ${part}`
}

/** The compressor gives a little for each chunk that it takes, and every piece costs a statement. */
async function* inPieces(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let held: Buffer[] = []
  let bytes = 0
  for await (const chunk of chunks) {
    held.push(chunk)
    bytes += chunk.length
    if (bytes < PIECE_BYTES) continue
    yield Buffer.concat(held)
    ;[held, bytes] = [[], 0]
  }
  if (bytes > 0) yield Buffer.concat(held)
}

export async function storePart(db: Queries, runId: number, part: string, content: Content): Promise<void> {
  const pieces = readAhead(inPieces(through(content, createGzip(GZIP))))
  for await (const gzipped of pieces) await storePiece(db, runId, part, gzipped)
}

export function compress(lines: string): Promise<Uint8Array> {
  return promisify(gzip)(lines, GZIP)
}

/** Keeps a batch's rows of the probes' part until `joinProbes`. */
export function stageProbes(db: Queries, runId: number, gzipped: Uint8Array): Promise<void> {
  return storePiece(db, runId, STAGED_PROBES, gzipped)
}

export async function* readStagedProbes(db: Queries, runId: number): AsyncGenerator<Uint8Array> {
  if ((await db.snapshotPartPiece.count({ where: { runId, part: STAGED_PROBES } })) > 0)
    yield* readPart(db, runId, STAGED_PROBES)
}

/** Compresses the batches again as one, since a browser stops at the end of a gzip stream's first member. */
export async function joinProbes(db: Database, tx: Queries, runId: number): Promise<PartEntry> {
  const digest = new FileDigest()
  async function* measured(): AsyncGenerator<Uint8Array> {
    for await (const chunk of readStagedProbes(db, runId)) {
      digest.add(chunk)
      yield chunk
    }
  }
  await storePart(tx, runId, PROBES_PART, measured())
  await tx.snapshotPartPiece.deleteMany({ where: { runId, part: STAGED_PROBES } })
  return digest.finish(PROBES_PART)
}

/** The entries of the parts that a run stored before it came to publish, from the bytes that will be served. */
export async function measureParts(db: Queries, runId: number): Promise<PartEntry[]> {
  const stored = await db.snapshotPartPiece.groupBy({
    by: ['part'],
    where: { runId, part: { not: STAGED_PROBES } },
  })
  const entries: PartEntry[] = []
  for (const part of stored.map(({ part }) => part).sort()) {
    const digest = new FileDigest()
    for await (const chunk of readPart(db, runId, part)) digest.add(chunk)
    entries.push(digest.finish(part))
  }
  return entries
}

/** Stores some more of a run's data.json, cut between its lines. Gives how many pieces that took. */
export async function storeData(db: Queries, runId: number, first: number, text: string): Promise<number> {
  const rows: Prisma.Sql[] = []
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = text.indexOf('\n', start + DATA_PIECE_LENGTH) + 1 || text.length
    rows.push(Prisma.sql`(${runId}, ${first + rows.length}, ${text.slice(start, end)})`)
  }
  await db.$executeRaw`INSERT INTO snapshot_pieces (run_id, position, text) VALUES ${Prisma.join(rows)}`
  return rows.length
}

/** A run's data.json, a piece at a time. It too fails rather than end early. */
export async function* readData(db: Queries, runId: number): AsyncGenerator<string> {
  const count = await db.snapshotPiece.count({ where: { runId } })
  for (let position = 0; position < Math.max(count, 1); position++) {
    const [piece] = await select<{ text: string }>(db)`
      SELECT text FROM snapshot_pieces WHERE run_id = ${runId} AND position = ${position}`
    if (!piece) throw new Error(`The data.json of run ${runId} is no longer kept`)
    yield piece.text
  }
}
