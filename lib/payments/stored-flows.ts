import type { Database, Queries } from '@/lib/db/client'
import { type Flow, TRANSACTIONS_NAMED } from '@/lib/graph/flows'
import type { Reinstatement } from '@/lib/graph/reinstate'
import type { Evidence } from '@/lib/protocols/transfer'
import { type Days, slicesOf, withRoom } from './slices'

const SLICES_AHEAD = 2

/** No flow straddles midnight, the start of the window, or either end of a reinstatement. */
export interface Cuts {
  windowStart: Date
  reinstatements: readonly Reinstatement[]
}

/** A flow comes as one line of words, since every column costs more to pass than to split off. */
function flowOf(line: string): Flow {
  const words = line.split(' ')
  const [sender = '', recipient = '', payer, evidence, amount = '', count, at] = words
  return {
    sender,
    recipient,
    payer: payer === '=' ? sender : payer || null,
    evidence: (evidence || null) as Evidence | null,
    amount: BigInt(amount),
    count: Number(count),
    at: Number(at),
    transactions: words.slice(7),
  }
}

function selectLines(db: Queries, cuts: Cuts, days: Days): Promise<{ line: string }[]> {
  const ends = cuts.reinstatements.flatMap(({ wallet, payer, after, until }) =>
    [after ?? [], until].flat().map((end) => ({ wallet, payer, after: new Date(end + 1) })),
  )
  // The hash spares the sort most of its comparisons of text.
  return db.$queryRaw`
    SELECT concat_ws(' ', sender, recipient,
      CASE WHEN evidence IS NULL OR payer = sender THEN '=' ELSE coalesce(payer, '') END,
      coalesce(evidence, ''), amount, count(*), round(date_part('epoch', min(at)) * 1000)::bigint,
      array_to_string((array_agg(transaction ORDER BY position, index))[:${TRANSACTIONS_NAMED}::int], ' ')) AS line
    FROM transfers LEFT JOIN (
      SELECT wallet AS recipient, payer, array_agg(after ORDER BY after) AS cuts
      FROM json_to_recordset(${JSON.stringify(ends)}::json) AS ends (wallet text, payer text, after timestamptz)
      GROUP BY 1, 2) AS reinstated USING (recipient, payer)
    WHERE ${days.holds}
    GROUP BY hashtextextended(sender, hashtext(recipient)), sender, recipient, payer, evidence, amount, at::date,
      at > ${cuts.windowStart}, width_bucket(at, cuts)
    ORDER BY min(position), min(index), min(transaction)`
}

function* flowsOf(lines: { line: string }[]): Generator<Flow> {
  for (const { line } of lines) yield flowOf(line)
}

/**
 * Every stored transfer of a network as flows, in the chain's order and some days at a time. The next days are grouped
 * on other connections while the caller works on these.
 */
export async function* readFlows(
  db: Database,
  network: string,
  cuts: Cuts,
  transfersPerSlice?: number,
): AsyncGenerator<Iterable<Flow>> {
  const ahead: Promise<{ line: string }[]>[] = []
  for await (const days of slicesOf(db, network, transfersPerSlice)) {
    const lines = withRoom(db, (tx) => selectLines(tx, cuts, days))
    // It fails when its turn comes, and not before.
    lines.catch(() => {})
    if (ahead.push(lines) > SLICES_AHEAD) yield flowsOf(await (ahead.shift() as typeof lines))
  }
  for (const lines of ahead) yield flowsOf(await lines)
}
