import { sum } from '@/lib/core/collections'
import { meanCoverage } from './coverage'
import type { Payment } from './flows'
import { openPart, type Part, stepOf } from './funnel'
import type { Lot } from './lots'
import type { ServiceDemand } from './report'
import { DEMAND } from './rules'
import { thousandths, usageOf } from './usage'
import type { Survey } from './wallet-report'

/** What one service is credited with from one wallet. */
export interface Takings {
  address: string
  isSigned: boolean
  /** The window's independent payments, and those of the history that usage is counted from. */
  recent: Lot[]
  sales: Lot[]
}

export type CreditFigures = Pick<
  ServiceDemand,
  | 'credited'
  | 'shared'
  | 'fundingCoverage'
  | 'weightedPayers'
  | 'signedPayers'
  | 'testPayments'
  | 'weightedTestPayers'
  | 'usage'
>

interface Credit {
  payment: Payment
  share: number
  isSigned: boolean
}

function creditsIn(takings: Takings[]): Credit[] {
  const credits: Credit[] = []
  for (const { recent, isSigned } of takings)
    for (const { payments, share } of recent)
      for (const payment of payments) credits.push({ payment, share, isSigned })
  return credits
}

/** Each payer counts once, by the most that any of its payments gives it. */
function countPayers(credits: Credit[], weightOf: (payment: Payment) => number): number {
  const weights = new Map<string | null, number>()
  for (const { payment, share } of credits)
    weights.set(payment.payer, Math.max(weights.get(payment.payer) ?? 0, weightOf(payment) * share))
  return thousandths(sum([...weights.values()]))
}

export function creditFiguresOf(
  survey: Survey,
  takings: Takings[],
  testWallets: ReadonlySet<string> = new Set(),
): CreditFigures {
  const standingOf = ({ payer, recipient }: Payment): number =>
    survey.screening.standingOf(payer ?? '', recipient)
  const earned = creditsIn(takings)
  // Last of all, when shares are split and standings weighed, so that nobody gains what a service gives up.
  const isTest = ({ payment }: Credit): boolean => testWallets.has(payment.payer ?? '')
  const [tests, credits] = [earned.filter(isTest), earned.filter((credit) => !isTest(credit))]
  const partsOf = (isAlone: boolean): Part[] =>
    credits.filter(({ share }) => (share === 1) === isAlone).map(({ payment }) => openPart(payment))
  const signed = credits.filter(({ isSigned }) => isSigned)
  const addresses = takings.map(({ address }) => address)
  return {
    credited: stepOf(partsOf(true)),
    shared: stepOf(partsOf(false)),
    // Test wallets stay in, or declaring those whose funding is unread would raise it.
    fundingCoverage: meanCoverage(
      [...new Set(earned.map(({ payment }) => payment.payer ?? ''))].map((payer) =>
        survey.spansOf(payer, 'in'),
      ),
      survey.window,
    ),
    weightedPayers: countPayers(credits, standingOf),
    signedPayers: countPayers(signed, (payment) => Number(standingOf(payment) >= DEMAND.standing.threshold)),
    testPayments: stepOf(tests.map(({ payment }) => openPart(payment))),
    weightedTestPayers: countPayers(tests, standingOf),
    usage: usageOf(
      survey,
      addresses,
      takings.flatMap(({ sales }) => sales),
      testWallets,
    ),
  }
}
