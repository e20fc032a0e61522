import pLimit from 'p-limit'
import { breathe } from '@/lib/core/breathe'
import { Prisma, type Queries } from '@/lib/db/client'
import { judgePayers } from '@/lib/graph/payer-standings'
import { reportWallet } from '@/lib/graph/wallet-report'
import type { Analysis } from './inputs'

const INSERT_LENGTH = 1024 * 1024

type Table = 'wallet_ratings' | 'payer_ratings' | 'payer_standings' | 'service_demand'
type Rows = Iterable<[table: Table, row: object]>

function* walletRows({ survey, sellers }: Analysis): Rows {
  for (const [wallet, seller] of sellers) {
    const { report, payers } = reportWallet(survey, wallet, seller)
    const { payers: independentPayers, volume } = report.funnel.independent
    yield ['wallet_ratings', { address: wallet, independent_payers: independentPayers, volume, report }]
    for (const { payer, count, volume, independentCount, independentVolume, standing, exclusions } of payers)
      yield [
        'payer_ratings',
        {
          wallet,
          payer,
          count,
          volume,
          independent_count: independentCount,
          independent_volume: independentVolume,
          standing,
          exclusions,
        },
      ]
  }
}

function* serviceRows({ demands }: Analysis, cases: Map<string, number[]>): Rows {
  for (const [id, demand] of demands())
    yield ['service_demand', { service_id: id, demand: { ...demand, corrections: cases.get(id) ?? [] } }]
}

function* standingRows({ survey }: Analysis): Rows {
  for (const { wallet, payer, volume, independentVolume, rule, standing, cluster } of judgePayers(survey))
    yield [
      'payer_standings',
      {
        wallet,
        payer,
        volume: String(volume),
        independent_volume: String(independentVolume),
        rule,
        standing,
        cluster,
      },
    ]
}

async function inBatches(
  rows: Rows,
  insert: (table: Table, json: string) => Promise<unknown>,
): Promise<void> {
  const batches = new Map<Table, string>()
  for (const [table, row] of rows) {
    const json = JSON.stringify(row)
    const batch = batches.has(table) ? `${batches.get(table)},${json}` : json
    batches.set(table, batch)
    if (batch.length > INSERT_LENGTH) {
      batches.delete(table)
      await insert(table, `[${batch}]`)
    }
    await breathe()
  }
  for (const [table, batch] of batches) await insert(table, `[${batch}]`)
}

/** Writes every wallet's, payer's and service's figures. While PostgreSQL takes one kind, the others are worked out. */
export async function storeFigures(
  db: Queries,
  key: { run_id: number; network: string },
  analysis: Analysis,
  cases: Map<string, number[]>,
): Promise<void> {
  const inTurn = pLimit(1)
  const insert = (name: Table, json: string): Promise<unknown> => {
    const table = Prisma.raw(name)
    // Each row takes the columns that it lacks from the key.
    return inTurn(
      () => db.$executeRaw`
        INSERT INTO ${table} SELECT * FROM json_populate_recordset(
          json_populate_record(NULL::${table}, ${JSON.stringify(key)}::json), ${json}::json)`,
    )
  }
  const kinds = [walletRows(analysis), serviceRows(analysis, cases), standingRows(analysis)]
  await Promise.all(kinds.map((rows) => inBatches(rows, insert)))
}
