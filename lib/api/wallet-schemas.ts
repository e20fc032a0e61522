import { z } from 'zod'
import { amounts, namedWallet, network, rule, tiedService, walletFigures, window } from './demand-schemas'
import { derived, measured, onchain } from './labels'
import { proceedingsSchema } from './replies/proceedings-schemas'

const text = z.string()

const address = onchain(text, 'In lower case on an EVM chain.')
const volume = onchain(text, 'Millionths of a USDC.')
const via = onchain(
  z.array(text),
  'The path of the money, from the seller or funder to the one before the payer.',
)
const party = { address, conduit: derived(text.nullable(), "Its name, if it carries other people's money.") }

const dealings = {
  standing: derived(
    z.number().nullable(),
    "The payer's with that wallet, from 0 to 1. Null if it is not visible.",
  ),
  payments: z.object(amounts(onchain)),
  independent: z.object(amounts(derived)),
  exclusions: derived(
    z.array(
      z.object({
        rule,
        ...amounts(derived),
        payments: onchain(z.array(text), 'The transactions of the first few.'),
        via,
        links: onchain(z.array(text), 'Transactions that show that path.'),
        proceedings: measured(
          proceedingsSchema.nullable(),
          'Its cases and replies. Null when the payer is not visible.',
        ),
      }),
    ),
    'What each rule took out.',
  ),
}

const neighbourhood = z.object({
  payers: onchain(
    z.array(
      z.object({
        address,
        volume,
        rule: derived(rule.nullable(), 'Of its largest exclusion.'),
        via,
        funder: onchain(z.object(party).nullable(), 'Who sent it the most, if anyone was seen to.'),
      }),
    ),
    'Its largest payers, with and without exclusions.',
  ),
  otherPayers: z.object({ payers: onchain(z.int(), 'How many are left.'), volume }),
  outflows: onchain(z.array(z.object({ ...party, volume })), 'Where it sent the most.'),
})

const seller = z.object({
  services: derived(z.array(tiedService), 'The services that list or quote it.'),
  coverage: measured(z.number(), 'The share of the window that was read. With 0, the figures are null.'),
  screening: z.object({
    outflows: measured(z.number(), 'The same for its outflows.'),
    funding: measured(
      z.number().nullable(),
      "The mean of the same for its payers' funding. Null with no payer.",
    ),
  }),
  ...walletFigures,
  prices: derived(
    z
      .array(
        z.object({
          amount: onchain(text, 'Of each payment, in millionths of a USDC.'),
          ...amounts(derived),
          endpoints: derived(
            z.array(
              z.object({ id: derived(z.int(), 'The endpoint.'), service: derived(text, 'Its service.') }),
            ),
            'The credited endpoints whose price it fits.',
          ),
        }),
      )
      .nullable(),
    'The commonest amounts of its independent payments.',
  ),
  neighbourhood: derived(neighbourhood.nullable(), 'The largest flows round it.'),
})

export const wallet = z.object({
  network,
  address,
  asOf: measured(z.iso.datetime(), 'The time that the run speaks for.'),
  window,
  seller: derived(seller.nullable(), 'What it was paid. Null unless a service lists or quotes it.'),
  standing: derived(z.number().nullable(), 'Its highest as a payer. Null unless it paid within the window.'),
  paid: onchain(
    z.array(z.object({ wallet: namedWallet, ...dealings })),
    'One page of the wallets that it paid.',
  ),
})

export const payer = z.object({
  payer: onchain(text.nullable(), 'Null for the payments whose payer is not visible.'),

  ...dealings,
})
