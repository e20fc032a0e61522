import { z } from 'zod'
import { TIES, type Tie } from '@/lib/graph/report'
import { DEMAND, EXCLUSION_RULES } from '@/lib/graph/rules'
import { EVIDENCE_IDS } from '@/lib/protocols/transfer'
import { BLIND_SPOTS } from '@/lib/queries/demand'
import { derived, measured, onchain } from './labels'

const text = z.string()
const count = z.int()
const time = z.iso.datetime()

type Label = typeof derived
type AmountFields = { count: z.ZodInt; volume: z.ZodString }

export const network = derived(text, 'CAIP-2.')
export const rule = derived(z.enum(EXCLUSION_RULES), 'The rule that excluded them.')
export const tie = derived(
  z.enum(Object.keys(TIES) as Tie[]),
  "Why the service is, or is not, credited with the wallet's demand.",
)
export const tiedService = z.object({ id: derived(text, 'The service.'), tie })

export const namedWallet = z.object({
  network,
  address: onchain(text, 'In lower case on an EVM chain.'),
  services: derived(z.array(tiedService), 'The first few of the services with the closest tie to it.'),
  serviceCount: derived(count, 'How many have that tie.'),
})

export const window = measured(
  z
    .object({
      since: measured(time, 'Transfers count after this time.'),
      until: measured(time, 'And up to this one.'),
    })
    .nullable(),
  `The trailing ${DEMAND.windowDays} days.`,
)

export function amounts(label: Label): AmountFields {
  return { count: label(count, 'How many.'), volume: label(text, 'Millionths of a USDC.') }
}

export function step(
  label: Label,
): z.ZodObject<AmountFields & { payers: z.ZodInt; topPayerShare: z.ZodNullable<z.ZodNumber> }> {
  return z.object({
    ...amounts(label),
    payers: label(count, 'Distinct, and never a facilitator or an escrow.'),
    topPayerShare: derived(z.number().nullable(), 'Of the volume. Null with no known payer.'),
  })
}

/** Each is null when nothing could be seen. */
export const findings = {
  funnel: derived(
    z
      .object({
        transfers: step(onchain),
        payments: step(onchain),
        independent: step(derived),
        repeat: step(derived),
      })
      .nullable(),
    'USDC transfers, verified x402 payments, those from independent payers, and those from repeat payers.',
  ),
  evidence: onchain(
    z
      .array(
        z.object({
          grade: onchain(z.enum(EVIDENCE_IDS), 'What shows that they were x402 payments.'),
          count: onchain(count, 'Transfers with that grade.'),
        }),
      )
      .nullable(),
    'The transfers by their evidence. Those that are not graded yet are left out.',
  ),
  excluded: derived(
    z.array(z.object({ rule, ...amounts(derived), payers: derived(count, 'Distinct payers.') })).nullable(),
    'The payments that are not independent, by rule.',
  ),
}

export const walletFigures = {
  ...findings,
  isConcentrated: derived(
    z.boolean().nullable(),
    `Whether one payer has ${DEMAND.concentration} or more of the independent volume. It scores nothing.`,
  ),
  days: onchain(
    z.array(
      z.object({
        day: measured(z.iso.date(), 'In UTC.'),
        coverage: measured(z.number(), 'The share of it that was read. With 0, its figures are null.'),
        transfers: onchain(count.nullable(), 'USDC transfers.'),
        payments: onchain(count.nullable(), 'Verified x402 payments.'),
        independent: derived(count.nullable(), 'Independent payments.'),
        independentVolume: derived(text.nullable(), 'Millionths of a USDC.'),
      }),
    ),
    `Up to ${DEMAND.historyDays} days, oldest first.`,
  ),
}

export const serviceDemand = z.object({
  network,
  window,
  coverage: measured(
    z.number().nullable(),
    'The share of the window that was read, over the wallets that it is credited from. Null with none.',
  ),
  blindSpot: derived(z.enum(BLIND_SPOTS).nullable(), 'Why the figures are null.'),
  isLowerBound: derived(z.boolean(), 'Whether payments may have gone unseen.'),
  isRotating: measured(z.boolean(), 'Whether it names a new wallet with each quote.'),
  wallets: measured(
    z.array(
      z.object({
        address: measured(text, 'As quoted or listed.'),
        tie,
        firstQuotedAt: measured(time.nullable(), 'Null if it is only listed.'),
        lastQuotedAt: measured(time.nullable(), 'Null if it is only listed.'),
      }),
    ),
    'The wallets that it lists or has lately quoted, newest first.',
  ),
  ...walletFigures,
  credited: derived(step(derived).nullable(), "The independent payments that are this service's alone."),
  shared: derived(step(derived).nullable(), "Those that also fit another service's price."),
  weightedPayers: derived(z.number().nullable(), 'Their payers, each counted by its standing and share.'),
  signedPayers: derived(z.number().nullable(), 'Those of standing who paid a wallet that is signed for.'),
  testPayments: derived(
    step(derived).nullable(),
    "Independent payments from its owner's declared test wallets. They are left out of the four fields above.",
  ),
})
