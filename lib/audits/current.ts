import { Prisma } from '@/lib/db/client'

/** Each dossier that has a report, with `newest_at`, when its newest is published. */
export const DOSSIERS = Prisma.sql`dossiers
  JOIN (SELECT id AS newest_id, publish_at AS newest_at FROM audits) AS newest ON newest_id = latest_id`

/**
 * In a row of `DOSSIERS`: the report that speaks for it, which is its latest published one, or else its newest.
 * Only a dossier with a preview is searched, backwards by its index.
 */
export function currentId(now: Date): Prisma.Sql {
  return Prisma.sql`CASE WHEN newest_at <= ${now} THEN latest_id ELSE coalesce((
    SELECT id FROM audits AS published
    WHERE published.dossier_id = dossiers.id AND published.overtaken_by IS NULL AND published.publish_at <= ${now}
    ORDER BY id DESC LIMIT 1), latest_id) END`
}
