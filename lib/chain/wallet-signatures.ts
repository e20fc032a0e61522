import {
  encodeDeployData,
  erc6492SignatureValidatorAbi,
  erc6492SignatureValidatorByteCode,
  type Hex,
  hashMessage,
} from 'viem'
import type { Config } from '@/lib/core/config'
import { Refusal } from '@/lib/core/errors'
import { CHAIN_LABELS, type EvmChain } from '@/lib/core/networks'
import { Halt } from '@/lib/core/verdicts'
import type { HttpClient } from '@/lib/net/client'
import { Evm } from './evm'
import { rpcFailureIn } from './rpc'

const NODE_PATIENCE_MS = 10_000

export function isBytesInHex(text: string): text is Hex {
  return /^0x(?:[\da-fA-F]{2})*$/.test(text)
}

/** The validator returns 0 or 1, or reverts, even for an address with no code. So a bare `0x` is no verdict either. */
function readVerdict(result: unknown): boolean | null {
  return typeof result === 'string' && /^0x0*[01]$/.test(result) ? result.endsWith('1') : null
}

/**
 * Whether a smart wallet takes a signature as its own now (ERC-1271, or ERC-6492 before it is deployed). Null when
 * no node answers, where viem's `verifyMessage` would call the signature false.
 */
export async function askContract(
  { config, http }: { config: Config; http: HttpClient },
  chain: EvmChain,
  address: string,
  text: string,
  signature: string,
): Promise<boolean | null> {
  if (!isBytesInHex(signature)) return false
  const data = encodeDeployData({
    abi: erc6492SignatureValidatorAbi,
    bytecode: erc6492SignatureValidatorByteCode,
    args: [address as Hex, hashMessage(text), signature],
  })
  const signal = AbortSignal.timeout(NODE_PATIENCE_MS)
  try {
    const { pool } = new Evm({ config, http, signal }, chain)
    const ask = async (): Promise<boolean | null> =>
      readVerdict(await pool.request('eth_call', [{ data }, 'latest']))
    return (await pool.canvass(ask, (verdict) => verdict !== null)).at(-1) ?? null
  } catch (error) {
    if (rpcFailureIn(error)?.fault === 'revert') return false
    if (error instanceof Halt || signal.aborted) return null
    throw error
  }
}

/** The same, for a visitor who is waiting: an outage is a refusal that says to try again. */
export async function contractAccepts(...question: Parameters<typeof askContract>): Promise<boolean> {
  const isAccepted = await askContract(...question)
  if (isAccepted !== null) return isAccepted
  const [, chain] = question
  throw new Refusal(
    503,
    'chain_unavailable',
    `${CHAIN_LABELS[chain]} could not be asked about this signature. Nothing is lost: try again in a moment.`,
  )
}
