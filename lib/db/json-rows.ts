import type { Prisma, Queries } from './client'

/** The values of a query's one JSON column, in order. They come as one text, since Prisma spends long on each cell. */
export async function loadJson<Row>(db: Queries, query: Prisma.Sql): Promise<Row[]> {
  const [all] = await db.$queryRaw<{ text: string }[]>`
    SELECT '[' || array_to_string(ARRAY(${query}), ',') || ']' AS text`
  return JSON.parse(all?.text ?? '[]')
}
