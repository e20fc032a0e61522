import type { ParsedTransactionWithMeta } from '@solana/web3.js'
import type { Conduits, Evidence, Transfer } from '../transfer'
import { type ChannelCall, channelCallOf, isLegOf } from './channels'
import { hasExactShape } from './exact'
import { isUsdc, usdcOwnersIn } from './holdings'
import { type Instruction, instructionsOf } from './instructions'
import { type TokenTransfer, tokenActionsOf } from './token'

/** More than a transaction has instructions. */
const INDEX_STEP = 1000

/** A transfer, less the transaction that it is in. */
export type Movement = Omit<Transfer, 'transaction' | 'position' | 'at'>

interface Leg extends TokenTransfer {
  index: number
  channel: ChannelCall | null
  isPayout: boolean
}

/** The token transfers under one outer instruction. They are numbered before any is left out. */
function legsOf(instructions: Instruction[], position: number): Leg[] {
  const legs: Leg[] = []
  let call: ChannelCall | null = null
  let unpaid: string[] = []
  for (const instruction of instructions) {
    const next = channelCallOf(instruction)
    if (next) [call, unpaid] = [next, [...next.beneficiaries]]
    for (const action of tokenActionsOf(instruction)) {
      if (action.kind !== 'transfer') continue
      const channel = call && isLegOf(call, action) ? call : null
      // Shares are paid first, so a further leg to the same account is the refund or the treasury's.
      const share = channel ? unpaid.indexOf(action.destination) : -1
      if (share >= 0) unpaid.splice(share, 1)
      legs.push({ ...action, index: position + INDEX_STEP * legs.length, channel, isPayout: share >= 0 })
    }
  }
  return legs
}

/**
 * A transaction's USDC transfers between wallets, graded. Fails on one that it cannot account for.
 * `knownOwners` stands in where a node leaves a token account's owner out.
 */
export function movementsIn(
  parsed: ParsedTransactionWithMeta,
  conduits: Conduits,
  knownOwners: ReadonlyMap<string, string>,
): Movement[] {
  if (parsed.meta?.err) return []
  const instructions = instructionsOf(parsed)
  const owners = usdcOwnersIn(parsed, instructions.flat().flatMap(tokenActionsOf))
  const ownerOf = (account: string): string | undefined => owners.get(account) ?? knownOwners.get(account)

  const feePayer = parsed.transaction.message.accountKeys[0]?.pubkey.toBase58() ?? ''
  const sponsor = conduits.get(feePayer)
  const facilitator = sponsor?.kind === 'facilitator' ? sponsor.name : null
  const outer = instructions.flatMap((group) => group.slice(0, 1))
  const isExact = hasExactShape(outer, parsed.version)

  function evidenceOf({ channel, isPayout, authority }: Leg, sender: string): Evidence {
    if (channel) return isPayout ? 'escrow' : 'plain'
    if (facilitator !== null) return 'facilitator'
    return isExact && feePayer !== sender && feePayer !== authority ? 'sponsored' : 'plain'
  }

  return instructions.flatMap(legsOf).flatMap((leg) => {
    if (!isUsdc(leg, owners)) return []
    const { channel, index, amount } = leg
    // What lies in a channel is still its payer's, so a deposit or a refund moves nothing between wallets.
    const sender = channel?.payer ?? ownerOf(leg.source) ?? leg.authority
    const recipient = ownerOf(leg.destination) ?? leg.destination
    if (channel && !leg.isPayout && (channel.isDeposit || recipient === sender)) return []
    const payer = conduits.has(sender) ? null : sender
    return [{ index, sender, recipient, amount, evidence: evidenceOf(leg, sender), payer, facilitator }]
  })
}
