import type { ParsedTransactionWithMeta } from '@solana/web3.js'
import type { Conduits, Evidence, Transfer } from '../transfer'
import { type ChannelCall, channelCallOf, isLegOf } from './channels'
import { hasExactShape } from './exact'
import { usdcTransfersAmong } from './holdings'
import { type Instruction, instructionsOf } from './instructions'
import { type TokenAction, type TokenTransfer, tokenActionsOf } from './token'

/** More than a transaction has instructions. */
const INDEX_STEP = 1000

/** A transfer, less the transaction that it is in. */
export type Movement = Omit<Transfer, 'transaction' | 'position' | 'at'>

interface Step {
  instruction: Instruction
  actions: TokenAction[]
}

interface Leg {
  action: TokenTransfer
  index: number
  channel: ChannelCall | null
  isPayout: boolean
}

/** The token transfers under one outer instruction. They are numbered before any is left out. */
function legsOf(steps: Step[], position: number): Leg[] {
  const legs: Leg[] = []
  let call: ChannelCall | null = null
  let unpaid: string[] = []
  for (const { instruction, actions } of steps) {
    const next = channelCallOf(instruction)
    if (next) [call, unpaid] = [next, [...next.beneficiaries]]
    for (const action of actions) {
      if (action.kind !== 'transfer') continue
      const channel = call && isLegOf(call, action) ? call : null
      // Shares are paid first, so a further leg to the same account is the refund or the treasury's.
      const share = channel ? unpaid.indexOf(action.destination) : -1
      if (share >= 0) unpaid.splice(share, 1)
      legs.push({ action, index: position + INDEX_STEP * legs.length, channel, isPayout: share >= 0 })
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
  const steps = instructions.map((group) =>
    group.map((instruction) => ({ instruction, actions: tokenActionsOf(instruction) })),
  )
  const actions = steps.flat().flatMap((step) => step.actions)
  const usdc = usdcTransfersAmong(actions, parsed)

  const feePayer = parsed.transaction.message.accountKeys[0]?.pubkey.toBase58() ?? ''
  const sponsor = conduits.get(feePayer)
  const facilitator = sponsor?.kind === 'facilitator' ? sponsor.name : null
  const outer = instructions.flatMap((group) => group.slice(0, 1))
  const isExact = hasExactShape(outer, parsed.version)

  function evidenceOf({ channel, isPayout, action }: Leg, sender: string): Evidence {
    if (channel) return isPayout ? 'escrow' : 'plain'
    if (facilitator !== null) return 'facilitator'
    return isExact && feePayer !== sender && feePayer !== action.authority ? 'sponsored' : 'plain'
  }

  return steps.flatMap(legsOf).flatMap((leg) => {
    const { action, channel, index } = leg
    const { source, destination, authority, amount } = action
    const parties = usdc.get(action)
    if (!parties) return []
    // What lies in a channel is still its payer's, so a deposit or a refund moves nothing between wallets.
    const sender = channel?.payer ?? parties.from ?? knownOwners.get(source) ?? authority
    const recipient = parties.to ?? knownOwners.get(destination) ?? destination
    if (channel && !leg.isPayout && (channel.isDeposit || recipient === sender)) return []
    const payer = conduits.has(sender) ? null : sender
    return [{ index, sender, recipient, amount, evidence: evidenceOf(leg, sender), payer, facilitator }]
  })
}
