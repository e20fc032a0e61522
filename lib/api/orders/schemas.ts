import { z } from 'zod'
import { ORDER_STATES, type OrderState, REFUND_CAUSES, type RefundCause } from '@/lib/policy/orders'
import { declared, derived, measured, onchain } from '../labels'

const text = z.string()
const time = z.iso.datetime()
const amount = z.string().regex(/^\d+$/)

const sourceSchema = z.object({
  kind: measured(z.enum(['github', 'upload', 'mcp']), 'Where the content came from.'),
  repository: measured(text.nullable(), 'As github.com/owner/name.'),
  path: measured(text.nullable(), 'The folder within the repository, or empty for all of it.'),
  commit: measured(text.nullable(), 'The commit that was fetched.'),
  service: measured(text.nullable(), "An MCP server's service id."),
  url: measured(text.nullable(), "An MCP server's address."),
})

const scopeSchema = z.object({
  kind: derived(text, 'Whether it holds skills or a tool list.'),
  names: declared(z.array(text), 'Of its skills or tools: the first 100, in order.'),
  nameCount: measured(z.int(), 'How many names there are in all.'),
  fileCount: measured(z.int(), 'How many files were pinned.'),
  bytes: measured(z.int(), 'Their size.'),
})

const termsSchema = z.object({
  publication: declared(text, 'Our promise to publish whatever is found.'),
  preview: declared(text, 'Who sees the report first.'),
  bought: declared(text, 'What the price buys.'),
  rank: declared(text, 'What it does not buy.'),
})

const waySchema = z.object({
  method: derived(z.enum(['x402', 'solana-pay']), 'How to pay.'),
  network: derived(text, 'In CAIP-2.'),
  asset: derived(text, "USDC's contract or mint."),
  payTo: declared(text, "The operator's treasury."),
  url: derived(text, 'The route to POST to with an x402 client, or a Solana Pay transfer request.'),
})

const refundSchema = z.object({
  state: derived(z.enum(['due', 'refunded']), 'Whether it has been sent back.'),
  amount: derived(amount, 'In millionths of a USDC.'),
  cause: derived(z.enum(Object.keys(REFUND_CAUSES) as RefundCause[]), 'Why it is owed.'),
  transaction: onchain(text.nullable(), 'The transaction that sent it back.'),
})

const paymentSchema = z.object({
  network: onchain(text, 'In CAIP-2.'),
  transaction: onchain(text, 'Its hash or signature.'),
  payer: onchain(text, 'The wallet that it came from, to which any refund goes.'),
  amount: onchain(amount, 'In millionths of a USDC.'),
  paidAt: onchain(time, "Its block's time."),
  refund: derived(refundSchema.nullable(), 'The part of it that bought nothing.'),
})

export const orderSchema = z.object({
  id: derived(text, 'Whoever has it can see the order.'),
  url: derived(text, "The order's page."),
  state: derived(z.enum(Object.keys(ORDER_STATES) as OrderState[]), 'Where the order stands.'),
  isBehind: measured(z.boolean(), 'A chain did not answer when last asked, so a payment may not show yet.'),
  contentHash: derived(text, 'Of exactly what will be audited.'),
  source: sourceSchema,
  scope: scopeSchema,
  price: declared(amount, 'In millionths of a USDC.'),
  due: derived(amount, 'What the order now asks for, in millionths of a USDC.'),
  createdAt: measured(time, 'When it was placed.'),
  expiresAt: derived(time, 'When it stops asking for a first payment.'),
  closesAt: derived(time, 'Until then it can be topped up, and a late payment is honoured.'),
  terms: termsSchema,
  waysToPay: derived(z.array(waySchema), 'Empty unless the order asks for payment.'),
  payments: onchain(z.array(paymentSchema), 'Oldest first.'),
  audit: derived(
    z.object({ id: derived(z.int(), "The report's id."), url: derived(text, 'Its page.') }).nullable(),
    'The report, once the order is done.',
  ),
  problem: measured(text.nullable(), 'Why the audit failed.'),
})

export type OrderView = z.infer<typeof orderSchema>
