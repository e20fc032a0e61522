// A network's payment graph as the rows of its part. Add kinds and fields, but never rename or remove one.
import { z } from 'zod'
import type { FlowTable } from '@/lib/graph/flow-table'
import type { Flow } from '@/lib/graph/flows'
import { EXCLUSION_RULES } from '@/lib/graph/rules'
import type { GraphInputs } from '@/lib/payments/inputs'
import { VerificationError } from '@/lib/protocols/reputation/envelope'
import { EVIDENCE_IDS } from '@/lib/protocols/transfer'

const text = z.string()
/** In milliseconds since 1970. */
const time = z.number()
const amount = z
  .string()
  .regex(/^\d{1,78}$/)
  .transform(BigInt)
const period = { since: time, until: time }
const pair = { service: text, wallet: text }

function row<Kind extends string, Shape extends z.ZodRawShape>(
  kind: Kind,
  shape: Shape,
): z.ZodObject<Shape & { kind: z.ZodLiteral<Kind> }> {
  return z.object({ ...shape, kind: z.literal(kind) })
}

export const paymentRow = z.discriminatedUnion('kind', [
  row('window', period),
  row('quote', { ...pair, endpoint: z.int(), scheme: text, amount, firstAt: time, lastAt: time }),
  row('listed', pair),
  row('signed', pair),
  row('testWallet', pair),
  row('conduit', {
    address: text,
    role: z.enum(['facilitator', 'escrow', 'exchange', 'bridge']),
    name: text,
  }),
  row('reinstatement', {
    wallet: text,
    payer: text,
    rule: z.enum(EXCLUSION_RULES),
    after: time.optional(),
    until: time,
  }),
  row('reading', {
    address: text,
    direction: z.enum(['in', 'out']),
    spans: z.array(z.object({ ...period, from: z.number(), to: z.number() })),
  }),
  row('firstPayment', { payer: text, at: time }),
  row('flow', {
    sender: text,
    recipient: text,
    payer: text.nullable(),
    evidence: z.enum(EVIDENCE_IDS).nullable(),
    amount,
    count: z.int().positive(),
    at: time,
    transactions: z.array(text),
  }),
])

export type PaymentRow = z.output<typeof paymentRow>

/** Within a kind the order is that of the inputs, since it settles ties. */
export function* rowsBeforeFlows(inputs: GraphInputs): Generator<z.input<typeof paymentRow>> {
  yield { kind: 'window', ...inputs.window }
  for (const quote of inputs.market.quotes) yield { kind: 'quote', ...quote, amount: String(quote.amount) }
  for (const pair of inputs.market.listed) yield { kind: 'listed', ...pair }
  for (const pair of inputs.market.signed) yield { kind: 'signed', ...pair }
  for (const pair of inputs.testWallets) yield { kind: 'testWallet', ...pair }
  for (const [address, { kind, name }] of inputs.conduits)
    yield { kind: 'conduit', address, role: kind, name }
  for (const { wallet, payer, rule, after, until } of inputs.reinstatements)
    yield { kind: 'reinstatement', wallet, payer, rule, after, until }
  for (const reading of inputs.readings) yield { kind: 'reading', ...reading }
  for (const [payer, at] of inputs.firstPaidAt) yield { kind: 'firstPayment', payer, at }
}

export function flowRowOf(flow: Flow): z.input<typeof paymentRow> {
  const { sender, recipient, payer, evidence, amount, count, at, transactions } = flow
  return { kind: 'flow', sender, recipient, payer, evidence, amount: String(amount), count, at, transactions }
}

/** The flows are given apart, since they are too many to keep as rows. */
export function graphInputsOf(network: string, rows: PaymentRow[], flows: FlowTable): GraphInputs {
  const all = <Kind extends PaymentRow['kind']>(kind: Kind): Extract<PaymentRow, { kind: Kind }>[] =>
    rows.filter((row): row is Extract<PaymentRow, { kind: Kind }> => row.kind === kind)
  const [window, another] = all('window')
  if (!window || another) throw new VerificationError('a payment graph must have one window')
  return {
    network,
    window,
    market: { quotes: all('quote'), listed: all('listed'), signed: all('signed') },
    conduits: new Map(all('conduit').map(({ address, role, name }) => [address, { kind: role, name }])),
    flows,
    firstPaidAt: new Map(all('firstPayment').map(({ payer, at }) => [payer, at])),
    reinstatements: all('reinstatement'),
    testWallets: all('testWallet'),
    readings: all('reading'),
  }
}
