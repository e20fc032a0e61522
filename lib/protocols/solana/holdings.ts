import type { ParsedTransactionWithMeta, TokenBalance } from '@solana/web3.js'
import { SOLANA, USDC } from '@/lib/core/networks'
import { address, atomicUnits, type TokenAction } from './token'

/** The owners of a transfer's two token accounts, where the node says. */
export interface Parties {
  from: string | undefined
  to: string | undefined
}

interface Holding {
  account: string
  owner: string | undefined
  amount: bigint
}

function usdcHoldings(
  { transaction }: ParsedTransactionWithMeta,
  balances?: TokenBalance[] | null,
): Holding[] {
  if (!balances) throw new Error('it has no token balances')
  return balances
    .filter(({ mint }) => mint === USDC[SOLANA])
    .map(({ accountIndex, owner, uiTokenAmount }) => ({
      account: address.parse(transaction.message.accountKeys[accountIndex]?.pubkey.toBase58()),
      owner: address.optional().parse(owner),
      amount: atomicUnits.parse(uiTokenAmount.amount),
    }))
}

/**
 * The actions that transfer USDC, each with its parties. Fails unless the actions explain every change in a USDC
 * balance, so that no transfer is missed unnoticed.
 */
export function usdcTransfersAmong(
  actions: TokenAction[],
  parsed: ParsedTransactionWithMeta,
): Map<TokenAction, Parties> {
  const before = usdcHoldings(parsed, parsed.meta?.preTokenBalances)
  const after = usdcHoldings(parsed, parsed.meta?.postTokenBalances)
  // Within one transaction an account can be opened, given away, closed, and opened for another mint.
  const opened = new Set(actions.flatMap((action) => (action.kind === 'open' ? action.account : [])))
  const atFirst = [...after.filter(({ account }) => !opened.has(account)), ...before]
  const owners = new Map(atFirst.map(({ account, owner }) => [account, owner]))

  const balances = new Map(before.map(({ account, amount }) => [account, amount]))
  const add = (account: string, amount: bigint): void => {
    balances.set(account, (balances.get(account) ?? 0n) + amount)
  }
  const transfers = new Map<TokenAction, Parties>()
  for (const action of actions) {
    if (action.kind === 'open') {
      if (action.mint === USDC[SOLANA]) owners.set(action.account, action.owner)
      else owners.delete(action.account)
    } else if (action.kind === 'supply') {
      if (owners.has(action.account)) add(action.account, action.change)
    } else if (owners.has(action.source) || owners.has(action.destination)) {
      add(action.source, -action.amount)
      add(action.destination, action.amount)
      transfers.set(action, { from: owners.get(action.source), to: owners.get(action.destination) })
    }
  }

  for (const { account, amount } of after) add(account, -amount)
  if ([...balances.values()].some(Boolean)) throw new Error('its instructions do not explain its balances')
  return transfers
}
