import bs58 from 'bs58'
import { seededBytes } from '../seeded'
import { PROGRAMS } from './accounts'
import { tokenAmount } from './drafts'
import type { Landed } from './ledger'
import { blockTimeOf } from './slots'

const FEE = 10_000
const LAMPORTS = 1_000_000_000
const VERSION_1_CONFIG = {
  computeUnitLimit: 20_000,
  heapSize: null,
  loadedAccountsDataSizeLimit: null,
  priorityFee: 1,
}

/** The token program's error for insufficient funds. */
function errorOf({ fails, instructions }: Landed): object | null {
  const failing = instructions.findIndex((group) => group.some((one) => one.programId === PROGRAMS.token))
  return fails ? { InstructionError: [failing, { Custom: 1 }] } : null
}

export function signatureRow(landed: Landed): object {
  const { signature, slot } = landed
  const blockTime = blockTimeOf(slot)
  return { signature, slot, err: errorOf(landed), memo: null, blockTime, confirmationStatus: 'finalized' }
}

function tokenBalances({ balances, keys }: Landed, when: 'before' | 'after'): object[] {
  return balances.flatMap(({ account, owner, mint, [when]: amount }) => {
    if (amount === undefined) return []
    const accountIndex = keys.indexOf(account)
    return [{ accountIndex, mint, owner, programId: PROGRAMS.token, uiTokenAmount: tokenAmount(amount) }]
  })
}

export function parsedTransaction(landed: Landed): object {
  const { signature, slot, version, keys, feePayer, instructions, balances } = landed
  const err = errorOf(landed)
  const writable = [feePayer, ...balances.map(({ account }) => account)]
  const accountKeys = keys.map((pubkey) => ({
    pubkey,
    signer: pubkey === feePayer,
    writable: writable.includes(pubkey),
    source: 'transaction',
  }))
  const innerInstructions = instructions
    .map(([, ...inner], index) => ({ index, instructions: inner.map((one) => ({ ...one, stackHeight: 2 })) }))
    .filter((group) => group.instructions.length > 0)
  return {
    slot,
    blockTime: blockTimeOf(slot),
    version,
    transaction: {
      signatures: [signature],
      message: {
        accountKeys,
        instructions: instructions.map(([outer]) => ({ ...outer, stackHeight: 1 })),
        recentBlockhash: bs58.encode(seededBytes('solana-blockhash', slot)),
        ...(version === 0 && { addressTableLookups: [] }),
        ...(version === 1 && { transactionConfig: VERSION_1_CONFIG }),
      },
    },
    meta: {
      err,
      status: err ? { Err: err } : { Ok: null },
      fee: FEE,
      innerInstructions,
      logMessages: [],
      preBalances: keys.map(() => LAMPORTS),
      postBalances: keys.map((key) => (key === feePayer ? LAMPORTS - FEE : LAMPORTS)),
      preTokenBalances: tokenBalances(landed, 'before'),
      postTokenBalances: tokenBalances(landed, 'after'),
      rewards: [],
    },
  }
}
