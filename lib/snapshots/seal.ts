import type { Run } from '@/lib/core/run'
import type { Queries } from '@/lib/db/client'
import type { SignedHead } from '@/lib/ledger/head-format'
import { canonicalJson, sha256Hex } from '@/lib/protocols/reputation/canonical'
import { sealed } from '@/lib/protocols/reputation/envelope'
import type { Signer } from '@/lib/protocols/reputation/keys'
import { RULES } from '@/lib/scoring/rules'
import { SCORECARD } from '@/lib/scoring/scorecard/rules'
import { FileDigest, ListDigest, sectionEntry } from './digests'
import { DATA_FILE } from './files'
import { MANIFEST_VERSION, type Manifest, type PartEntry, type SectionEntry, SNAPSHOT } from './manifest'
import { storeData } from './store'

/** A member of data.json: a small value, or a list that comes in batches. */
export type Section = { name: string } & ({ value: unknown } | { batches: AsyncIterable<object[]> })

interface Snapshot {
  signer: Signer
  bureau: string
  run: Run
  sections: Section[]
  parts: PartEntry[]
}

type Write = (text: string) => Promise<void>

/** A list has one row to a line. */
async function writeSection(write: Write, opening: string, section: Section): Promise<SectionEntry> {
  if ('value' in section) {
    await write(`${opening}"${section.name}":${JSON.stringify(section.value)}`)
    return sectionEntry(section.name, section.value)
  }
  const digest = new ListDigest()
  let separator = ''
  await write(`${opening}"${section.name}":[`)
  for await (const rows of section.batches) {
    if (rows.length === 0) continue
    for (const row of rows) digest.add(row)
    await write(`${separator}\n${rows.map((row) => JSON.stringify(row)).join(',\n')}`)
    separator = ','
  }
  await write('\n]')
  return digest.finish(section.name)
}

async function linksOf(db: Queries, run: Run): Promise<Pick<Manifest, 'previous' | 'ledger'>> {
  const latest = { where: { runId: { lte: run.id } }, orderBy: { runId: 'desc' } } as const
  const previous = await db.snapshotManifest.findFirst(latest)
  const head = ((await db.ledgerHead.findFirst(latest))?.envelope as SignedHead | undefined)?.ledger_head
  return {
    previous: previous && { run: previous.runId, sha256: sha256Hex(previous.envelope) },
    ledger: head ? { run: head.run, seq: head.seq, entryHash: head.entry_hash } : null,
  }
}

/** Stores a run's data.json, which ends with the signed manifest of its sections and of the parts already stored. */
export async function sealSnapshot(
  db: Queries,
  { signer, bureau, run, sections, parts }: Snapshot,
): Promise<void> {
  const file = new FileDigest()
  let position = 0
  const write: Write = async (text) => {
    file.add(Buffer.from(text))
    position += await storeData(db, run.id, position, text)
  }
  const entries: SectionEntry[] = []
  for (const section of sections)
    entries.push(await writeSection(write, position === 0 ? '{' : ',\n', section))

  const manifest: Manifest = {
    manifestVersion: MANIFEST_VERSION,
    bureau,
    run: { id: run.id, asOf: run.asOf.toISOString() },
    formulaVersion: RULES.version,
    scorecardVersion: SCORECARD.version,
    // The real time, even for a backdated run.
    issuedAt: new Date().toISOString(),
    ...(await linksOf(db, run)),
    sections: entries,
    parts,
  }
  const envelope = canonicalJson(await sealed(signer, SNAPSHOT, manifest))
  await write(`,\n"manifest":${envelope}}\n`)
  const { bytes, sha256 } = file.finish(DATA_FILE)
  await db.snapshotManifest.create({ data: { runId: run.id, envelope, bytes, sha256 } })
}
