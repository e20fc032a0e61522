import type { Config } from '@/lib/core/config'
import type { Run } from '@/lib/core/run'
import type { Database } from '@/lib/db/client'
import { loadConduits } from '@/lib/payments/conduits'
import { wantCounterparties, wantPayers } from '@/lib/payments/frontier'
import { beginScan } from '@/lib/payments/scan'
import { loadUngraded } from '@/lib/payments/transfers'
import { loadUnread } from '@/lib/payments/watches'
import { CHAINS } from './chains'

/** What a night's scans do in the database to prune, and to plan one pass. Nothing is read from a chain or stored. */
export async function planScans(db: Database, config: Config, run: Run): Promise<void> {
  const conduits = await loadConduits(db, config)
  for (const { network } of CHAINS) {
    await beginScan({ db, config }, run, network, conduits)
    await loadUnread(db, network, run, 'sellers')
    await loadUngraded(db, network, run, config.rpcBudget)
    await wantPayers(db, network, run, conduits)
    for (const direction of ['out', 'in'] as const)
      await wantCounterparties(db, network, run, direction, conduits)
    await loadUnread(db, network, run, 'others')
  }
}
