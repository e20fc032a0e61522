import { groupBy, sum } from '@/lib/core/collections'
import { remember } from '@/lib/core/maps'
import { dayOf } from '@/lib/core/time'
import { type Flow, isPayment, type Payment, shareOf, total, transfersIn, volumeOf } from './flows'
import type { Amounts, Findings, Funnel, Step } from './report'
import { DEMAND, type ExclusionRule } from './rules'

/** Some or all of a flow. */
export interface Part {
  payer: string | null
  count: number
  volume: bigint
}

export function whole(flow: Flow): Part {
  return { payer: flow.payer, count: flow.count, volume: volumeOf(flow) }
}

/** A payment that is only partly excluded stays, with what is left of it. */
export function openPart(payment: Payment): Part {
  const { payer, count, open, excluded } = payment
  return { payer, count: excluded.length === 0 ? count : transfersIn(payment, open), volume: open }
}

export function independentOf(flows: readonly Flow[]): Payment[] {
  return flows.filter(isPayment).filter(({ open }) => open > 0n)
}

export function amountsOf(parts: readonly Part[]): Amounts {
  return {
    count: sum(parts.map(({ count }) => count)),
    volume: String(total(parts.map(({ volume }) => volume))),
  }
}

/** A step that is added up a part at a time. */
class StepTally {
  #count = 0
  #volume = 0n
  #top = 0n
  readonly #byPayer = new Map<string, bigint>()

  add({ payer, count, volume }: Part): void {
    this.#count += count
    this.#volume += volume
    if (payer === null) return
    const paid = (this.#byPayer.get(payer) ?? 0n) + volume
    this.#byPayer.set(payer, paid)
    if (paid > this.#top) this.#top = paid
  }

  get step(): Step {
    const payers = this.#byPayer.size
    const topPayerShare = payers === 0 ? null : shareOf(this.#top, this.#volume)
    return { count: this.#count, volume: String(this.#volume), payers, topPayerShare }
  }
}

export function stepOf(parts: readonly Part[]): Step {
  const tally = new StepTally()
  for (const part of parts) tally.add(part)
  return tally.step
}

/** Those of one wallet's payments whose payers paid it on more than one day. */
function repeatedAmong(payments: readonly Payment[]): Payment[] {
  const firstDays = new Map<string | null, number>()
  const regulars = new Set<string | null>()
  for (const { payer, at } of payments) {
    const first = firstDays.get(payer)
    if (first === undefined) firstDays.set(payer, dayOf(at))
    else if (first !== dayOf(at)) regulars.add(payer)
  }
  return payments.filter(({ payer }) => regulars.has(payer))
}

/** Each cause of exclusion, with the part of its payment that it took. */
export function excludedParts(
  flows: readonly Flow[],
): (Part & Payment['excluded'][number] & { payment: Payment })[] {
  const touched = flows.filter(isPayment).filter(({ excluded }) => excluded.length > 0)
  return touched.flatMap((payment) =>
    payment.excluded.map((cause) => ({
      ...cause,
      payment,
      payer: payment.payer,
      count: transfersIn(payment, cause.volume),
    })),
  )
}

/** Findings that are added up a wallet at a time, so that a network's flows need not be held at once. */
export class FindingsTally {
  readonly #transfers = new StepTally()
  readonly #payments = new StepTally()
  readonly #independent = new StepTally()
  readonly #repeat = new StepTally()
  readonly #evidence: Findings['evidence'] = {}
  readonly #excluded = new Map<ExclusionRule, StepTally>()

  addWallet(flows: readonly Flow[]): void {
    for (const flow of flows) {
      const part = whole(flow)
      this.#transfers.add(part)
      if (isPayment(flow)) this.#payments.add(part)
      if (flow.evidence) this.#evidence[flow.evidence] = (this.#evidence[flow.evidence] ?? 0) + flow.count
    }
    const independent = independentOf(flows)
    for (const payment of independent) this.#independent.add(openPart(payment))
    for (const payment of repeatedAmong(independent)) this.#repeat.add(openPart(payment))
    for (const part of excludedParts(flows)) {
      remember(this.#excluded, part.rule, () => new StepTally()).add(part)
    }
  }

  get findings(): Findings {
    const excluded = Array.from(this.#excluded, ([rule, { step }]) => {
      const { count, volume, payers } = step
      return [rule, { count, volume, payers }]
    })
    return {
      funnel: {
        transfers: this.#transfers.step,
        payments: this.#payments.step,
        independent: this.#independent.step,
        repeat: this.#repeat.step,
      },
      evidence: { ...this.#evidence },
      excluded: Object.fromEntries(excluded),
    }
  }
}

export function findingsOf(flows: readonly Flow[]): Findings {
  const tally = new FindingsTally()
  for (const own of groupBy(flows, ({ recipient }) => recipient).values()) tally.addWallet(own)
  return tally.findings
}

/** The transfers that still await their evidence. Any of them may turn out to be a payment. */
export function ungradedIn({ funnel, evidence }: Pick<Findings, 'funnel' | 'evidence'>): number {
  return funnel.transfers.count - sum(Object.values(evidence))
}

export function isConcentrated({ independent }: Funnel): boolean {
  return (independent.topPayerShare ?? 0) >= DEMAND.concentration
}
