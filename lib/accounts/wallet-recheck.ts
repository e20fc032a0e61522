import { askContract } from '@/lib/chain/wallet-signatures'
import { CHAIN_LABELS } from '@/lib/core/networks'
import { formatDay } from '@/lib/core/time'
import { REASONS, type Reason } from '@/lib/core/verdicts'
import { FINDINGS } from '@/lib/protocols/erc8004/proof'
import type { Bureau } from '@/lib/reputation/bureau'
import type { Check } from './claims/check'
import { holdsOn, type Wallet } from './sessions'
import type { ProofRow } from './standing'
import { type IdentityOwner, type LastQuote, loadWalletEvidence } from './wallet-evidence'
import { DISOWNED, forgetFormerOwner } from './wallet-owners'
import { contractChainOf } from './wallet-signatures'
import { describeDoubt, TIE_FINDINGS, tieIn } from './wallet-ties'

const OUR_FAULTS: Reason[] = ['host_budget', 'our_network', 'our_error']

/** The route has named no other wallet since, so this is silence and not a change of wallet. */
function staleQuote({ url, quotedAt, reason }: LastQuote): Check {
  const last = `The service last quoted this wallet on ${formatDay(quotedAt)}, at ${url}.`
  if (reason === 'ok') return { outcome: 'gone', finding: `${last} That route is no longer probed.` }
  const outcome = OUR_FAULTS.includes(reason) ? 'unknown' : 'unreachable'
  return { outcome, finding: `${last} ${REASONS[reason].text}.` }
}

function unprovenIdentity({ finding }: IdentityOwner): Check {
  const isWithdrawn = finding === 'not_named' || finding === 'shared_host'
  const isOurFault = finding === 'untested' || finding === 'unchecked'
  return {
    outcome: isWithdrawn ? 'gone' : isOurFault ? 'unknown' : 'unreachable',
    finding: `The wallet's ERC-8004 identity is no longer proven. ${FINDINGS[finding]}`,
  }
}

async function checkTie({ db }: Bureau, proof: ProofRow, held: Wallet, asOf: Date): Promise<Check> {
  const evidence = await loadWalletEvidence(db, proof.subject, asOf)
  const tie = tieIn(evidence, held)
  if (tie) return { outcome: 'holds', ...tie, finding: TIE_FINDINGS[tie.method] }

  const isHeld = (wallet: Wallet): boolean => holdsOn(held, wallet)
  if (proof.method === 'identity') {
    const owner = evidence.owners.find(isHeld)
    if (owner) return unprovenIdentity(owner)
    return { outcome: 'gone', finding: 'The wallet no longer owns an ERC-8004 identity of the service.' }
  }
  const quote = evidence.quotes.find(isHeld)
  if (quote) return staleQuote(quote)
  return {
    outcome: 'gone',
    finding: describeDoubt(evidence, held) ?? 'The service no longer quotes this wallet.',
  }
}

/** Whether a wallet's proof still stands. Only a contract can take back a signature, so only its chain is asked. */
export async function recheckWallet(bureau: Bureau, proof: ProofRow, asOf: Date): Promise<Check> {
  const { network, holds: address, message, signature } = proof
  const held = { network, address }
  const tie = await checkTie(bureau, proof, held, asOf)
  const chain = contractChainOf(held)
  if (!chain || message === null || signature === null) return tie

  const isAccepted = await askContract(bureau, chain, address, message, signature)
  if (isAccepted === false) {
    await bureau.db.$transaction((tx) => forgetFormerOwner(tx, held, signature, asOf))
    return { outcome: 'gone', finding: DISOWNED }
  }
  if (isAccepted || tie.outcome !== 'holds') return tie
  return { outcome: 'unknown', finding: `${CHAIN_LABELS[chain]} could not be asked about the signature.` }
}
