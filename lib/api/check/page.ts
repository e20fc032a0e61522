// The check as the site's form asks for it.

import { Refusal } from '@/lib/core/errors'
import type { Decision } from '@/lib/policy/check/answer'
import { policyIn, readCheck, singleValues } from '@/lib/policy/check/input'
import { readPastedQuotes } from '@/lib/policy/check/quote'
import { gravestFirst, judge } from '@/lib/policy/check/rules'
import { unwrap } from '@/lib/policy/fields'
import { schemeOf } from '@/lib/protocols/addresses'
import type { PaymentOption } from '@/lib/protocols/x402/options'
import { loadFacts } from '@/lib/queries/check/facts'
import type { Edition } from '@/lib/queries/edition'
import type { SearchParams } from '@/lib/queries/input'
import type { Bureau } from '@/lib/reputation/bureau'
import { limitReads } from '../read-limits'
import { check } from './routes'
import type { Check } from './schemas'

export interface FormCheck {
  /** Of the option that fares worst, where several were pasted. */
  answer: Check
  options: { quote: PaymentOption; decision: Decision }[]
}

export function pairsOf(query: Awaited<SearchParams>): [string, string][] {
  return Object.entries(query).flatMap(([name, values = []]) =>
    [values].flat().map((value): [string, string] => [name, value]),
  )
}

export async function checkForm(
  bureau: Bureau,
  edition: Edition | null,
  parameters: [string, string][],
  headers: Headers,
): Promise<FormCheck> {
  const { config, db } = bureau
  const { url: typed = '', quote: pasted = '', ...policy } = singleValues(parameters)
  const address = unwrap(typed)
  const url = /^[a-z][\w+.-]*:\/\//i.test(address) ? address : `${schemeOf(config.mode)}://${address}`
  const input = readCheck({ url, policy: policyIn(policy) }, 400)
  const quotes = pasted.trim() === '' ? [] : readPastedQuotes(pasted)
  if (typeof quotes === 'string') throw new Refusal(400, 'invalid_input', quotes)
  await limitReads(config, { headers }, 'ratings', Math.max(1, quotes.length))

  const options: FormCheck['options'] = []
  for (const quote of quotes.length > 1 ? quotes : []) {
    const { decision } = judge(await loadFacts(db, edition, { ...input, quote }, bureau.now()))
    options.push({ quote, decision })
  }
  const [worst] = options.toSorted((one, other) => gravestFirst(one.decision, other.decision))
  return { answer: await check(bureau, { ...input, quote: worst?.quote ?? quotes[0] }), options }
}
