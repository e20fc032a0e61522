import type { Queries } from '@/lib/db/client'
import { ownerOf } from '@/lib/protocols/service-id'

/** Call it while the ledger is held, so that two writers never wait on each other's rows. */
export async function noteSubjects(
  db: Queries,
  subjects: string[],
  { at, hasEvidence }: { at: Date; hasEvidence: boolean },
): Promise<void> {
  const ids = [...new Set(subjects)]
  if (ids.length === 0) return
  await db.$executeRaw`
    INSERT INTO subjects (id, anchor, known_since, has_evidence)
    SELECT id, anchor, ${at}, ${hasEvidence} FROM unnest(${ids}::text[], ${ids.map(ownerOf)}::text[]) AS known (id, anchor)
    ON CONFLICT (id) DO UPDATE SET has_evidence = true WHERE excluded.has_evidence AND NOT subjects.has_evidence`
}
