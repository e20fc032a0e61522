import { groupBy } from '@/lib/core/collections'
import type { Queries } from '@/lib/db/client'
import type { Entry } from '@/lib/protocols/reputation/entries'
import { ownerOf } from '@/lib/protocols/service-id'

/** Call it while the ledger is held, so that two writers never wait on each other's rows. */
export async function noteSubjects(
  db: Queries,
  subjects: string[],
  { knownSince, hasEvidence }: { knownSince: Date | null; hasEvidence: boolean },
): Promise<void> {
  const ids = [...new Set(subjects)]
  if (ids.length === 0) return
  await db.$executeRaw`
    INSERT INTO subjects (id, anchor, known_since, has_evidence)
    SELECT id, anchor, ${knownSince}::timestamptz, ${hasEvidence} FROM unnest(${ids}::text[], ${ids.map(ownerOf)}::text[]) AS known (id, anchor)
    ON CONFLICT (id) DO UPDATE SET
      known_since = coalesce(subjects.known_since, excluded.known_since),
      has_evidence = subjects.has_evidence OR excluded.has_evidence
    WHERE excluded.has_evidence > subjects.has_evidence OR (subjects.known_since IS NULL AND excluded.known_since IS NOT NULL)`
}

/** Nightly facts are left to the run, which also knows of the services that it could not measure. */
export async function noteSubjectsOf(db: Queries, entries: Entry[], at: Date): Promise<void> {
  const evidence = entries.filter(({ action, detail }) => action !== 'fact' || detail.source !== 'nightly')
  for (const [isPrivate, some] of groupBy(
    evidence,
    ({ action }) => action === 'stopped' || action === 'corrected',
  )) {
    const subjects = some.map(({ subject }) => subject)
    await noteSubjects(db, subjects, { knownSince: isPrivate ? null : at, hasEvidence: true })
  }
}
