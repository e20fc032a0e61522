import type { ParsedTransactionWithMeta } from '@solana/web3.js'
import { SOLANA, USDC } from '@/lib/core/networks'
import { address, atomicUnits, type TokenAction } from './token'

/** A transaction's USDC accounts, each with its owner where the node says. */
export type Owners = ReadonlyMap<string, string | undefined>

/** Fails unless the actions explain every change in a USDC balance, so that no transfer is missed unnoticed. */
export function usdcOwnersIn(
  { transaction, meta }: ParsedTransactionWithMeta,
  actions: TokenAction[],
): Owners {
  if (!meta?.preTokenBalances || !meta.postTokenBalances) throw new Error('it has no token balances')
  const owners = new Map<string, string | undefined>()
  const unexplained = new Map<string, bigint>()
  const add = (account: string, amount: bigint): void => {
    unexplained.set(account, (unexplained.get(account) ?? 0n) + amount)
  }

  for (const [balances, sign] of [
    [meta.preTokenBalances, -1n],
    [meta.postTokenBalances, 1n],
  ] as const) {
    for (const { accountIndex, mint, owner, uiTokenAmount } of balances) {
      if (mint !== USDC[SOLANA]) continue
      const account = address.parse(transaction.message.accountKeys[accountIndex]?.pubkey.toBase58())
      owners.set(account, owners.get(account) ?? address.optional().parse(owner))
      add(account, sign * atomicUnits.parse(uiTokenAmount.amount))
    }
  }

  for (const action of actions) {
    if (action.kind === 'open') {
      // An account that is opened and closed within the transaction has no balances.
      if (action.mint === USDC[SOLANA] && !owners.has(action.account))
        owners.set(action.account, action.owner)
    } else if (action.kind === 'supply') {
      if (owners.has(action.account)) add(action.account, -action.change)
    } else if (isUsdc(action, owners)) {
      add(action.source, action.amount)
      add(action.destination, -action.amount)
    }
  }
  if ([...unexplained.values()].some(Boolean)) throw new Error('its instructions do not explain its balances')
  return owners
}

export function isUsdc(
  { source, destination }: { source: string; destination: string },
  owners: Owners,
): boolean {
  return owners.has(source) || owners.has(destination)
}
