import { groupBy } from '@/lib/core/collections'
import { formatUsdc } from '@/lib/core/money'
import { plural } from '@/lib/core/text'
import { total } from '@/lib/graph/flows'
import type { Neighbourhood, WalletReport } from '@/lib/graph/report'
import { EXCLUSIONS } from '@/lib/graph/rules'
import { shortAddress } from '../ui/format'

export interface Node {
  name: string
  note: string
  /** What it stands for, in full. */
  title: string
  volume?: string
}

export interface Payer extends Node {
  volume: string
  kind: 'independent' | 'excluded' | 'mixed'
}

/** Payers whose money came the same way. */
interface Family {
  /** Null when none was seen, or when the money came straight from the wallet. */
  funder: Node | null
  /** The money came from the wallet itself. */
  comesRound: boolean
  payers: Payer[]
}

export interface Graph {
  families: Family[]
  wallet: Node
  outflows: Node[]
}

type Drawn = Neighbourhood['payers'][number]
type Origin = Omit<Family, 'payers'>

function nodeAt(address: string, note: string): Node {
  return { name: shortAddress(address), note, title: address }
}

function originOf({ address, rule, via, funder }: Drawn, wallet: string): Origin {
  const [first = funder?.address, second] = via
  if (address === wallet) return { funder: null, comesRound: true }
  if (!first) return { funder: null, comesRound: false }
  const hops = plural(via.length, 'hop')
  if (first !== wallet) {
    const note =
      rule === 'common_funder' ? (second ? `${hops} away` : 'Set them up') : (funder?.conduit ?? 'Funder')
    return { funder: nodeAt(first, note), comesRound: false }
  }
  if (!second) return { funder: null, comesRound: true }
  const path = { name: hops, note: `via ${shortAddress(second)}`, title: via.slice(1).join(' → ') }
  return { funder: via.length === 2 ? nodeAt(second, 'Passed it on') : path, comesRound: true }
}

function kindOf(volume: string, independent: bigint): Payer['kind'] {
  if (independent === 0n) return 'excluded'
  return independent === BigInt(volume) ? 'independent' : 'mixed'
}

function payerOf({ address, volume, rule }: Drawn, independent = 0n): Payer {
  if (!rule) return { ...nodeAt(address, 'Independent'), volume, kind: 'independent' }
  const note = `${EXCLUSIONS[rule].label}${independent > 0n ? ', in part' : ''}`
  return { ...nodeAt(address, note), volume, kind: kindOf(volume, independent) }
}

/** The payers that are not drawn one by one, and those that cannot be seen. */
function remaindersOf({ neighbourhood, excluded, funnel }: WalletReport, drawnIndependent: bigint): Payer[] {
  const { payers, volume } = neighbourhood.otherPayers
  const remainders: Payer[] = []
  if (payers > 0) {
    const kind = kindOf(volume, BigInt(funnel.independent.volume) - drawnIndependent)
    remainders.push({
      name: plural(payers, 'other'),
      note: 'In the table below',
      title: 'Other payers',
      volume,
      kind,
    })
  }
  if (excluded.payer_unknown) {
    const { label: note, text: title } = EXCLUSIONS.payer_unknown
    remainders.push({ name: 'Unknown', note, title, volume: excluded.payer_unknown.volume, kind: 'excluded' })
  }
  return remainders
}

/** `independent` is each drawn payer's independent volume. What comes round is last, nearest its way back. */
export function graphOf(wallet: string, report: WalletReport, independent: Map<string, bigint>): Graph {
  const { payers, outflows } = report.neighbourhood
  const kin = groupBy(payers, (payer) => {
    const { funder, comesRound } = originOf(payer, wallet)
    return funder
      ? `${comesRound} ${funder.name} ${funder.note} ${payer.via[0] ?? funder.title}`
      : payer.address
  })
  const families = [...kin.values()].map((own) => ({
    ...originOf(own[0] as Drawn, wallet),
    payers: own.map((payer) => payerOf(payer, independent.get(payer.address))),
  }))
  const remainders = remaindersOf(report, total(independent.values())).map((payer) => ({
    funder: null,
    comesRound: false,
    payers: [payer],
  }))
  const returning = new Set(
    payers.flatMap(({ via, address }) => (via[0] === wallet ? (via[1] ?? address) : [])),
  )
  return {
    families: [...families, ...remainders].sort(
      (one, other) => Number(one.comesRound) - Number(other.comesRound),
    ),
    wallet: nodeAt(wallet, 'This wallet'),
    outflows: outflows.map(({ address, conduit, volume }) => ({
      ...nodeAt(address, conduit ?? (returning.has(address) ? 'Some comes back round' : 'Recipient')),
      volume,
    })),
  }
}

export function describeGraph({ families, outflows }: Graph): string {
  const payers = families.flatMap(({ funder, comesRound, payers }) => {
    const from = [...(comesRound ? ['this wallet'] : []), ...(funder ? [funder.name] : [])].join(' through ')
    return payers.map(
      ({ name, volume, note }) =>
        `${name} paid ${formatUsdc(volume)}${from && `, with money from ${from}`}: ${note}.`,
    )
  })
  const sent = outflows.map(({ name, volume = '0' }) => `This wallet sent ${formatUsdc(volume)} to ${name}.`)
  return [...payers, ...sent].join(' ')
}
