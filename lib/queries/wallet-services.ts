import type { WalletId } from '@/lib/core/paths'
import type { Database } from '@/lib/db/client'
import type { WalletReport } from '@/lib/graph/report'
import type { Edition } from './edition'

const SERVICES_NAMED = 5

/** A wallet, with the first few of the services that have the closest tie to it. */
export interface NamedWallet extends WalletId {
  services: WalletReport['services']
  serviceCount: number
}

/** Only the closest tie is named, or a service could appear beside any wallet's figures by quoting it. */
export function nameWallet({ network, address }: WalletId, services: WalletReport['services']): NamedWallet {
  const closest = services.filter(({ tie }) => tie === services[0]?.tie)
  return { network, address, services: closest.slice(0, SERVICES_NAMED), serviceCount: closest.length }
}

/** The services that each of some wallets has a tie to, in one query. */
export async function loadWalletServices(
  db: Database,
  edition: Edition,
  network: string,
  addresses: string[],
): Promise<Map<string, WalletReport['services']>> {
  const rows = await db.$queryRaw<{ address: string; services: WalletReport['services'] }[]>`
    SELECT address, report -> 'services' AS services FROM wallet_ratings
    WHERE run_id = ${edition.id} AND network = ${network} AND address = ANY(${addresses}::text[])`
  return new Map(rows.map((row) => [row.address, row.services]))
}

/** Reads the services of some wallets, and gives a function that names any of them. */
export async function walletNamer(
  db: Database,
  edition: Edition,
  network: string,
  addresses: string[],
): Promise<(address: string) => NamedWallet> {
  const services = await loadWalletServices(db, edition, network, addresses)
  return (address) => nameWallet({ network, address }, services.get(address) ?? [])
}
