import { checkPath, servicePath } from '@/lib/core/paths'
import { checkInput } from '@/lib/policy/check/input'
import { check } from '../../check/routes'
import { checkSchema } from '../../check/schemas'
import { defineTool } from '../tool'

const { quote, policy } = checkInput.shape

export const checkTool = defineTool({
  name: 'check_before_paying',
  title: 'Check before paying',
  description:
    "Judges a URL, and optionally its x402 quote and the buyer's policy, by what Assay last measured. " +
    'It answers allow, caution, deny or unknown, with reasons, the age of the evidence, replies and alternatives. ' +
    'With a quote it catches a wallet or a price that differs from the one Assay saw. Unknown is no approval. It pays nothing and does not contact the URL.',
  // Not nullable, which would hide each one's description within a union.
  input: checkInput.extend({
    quote: quote.unwrap().unwrap().optional(),
    policy: policy.unwrap().unwrap().optional(),
  }),
  output: checkSchema,
  omits: ['service.uptime.recent', 'alternatives[].uptime.recent'],
  whole: ['reasons'],
  repeats: ['reasons[].text'],
  allowance: 'ratings',
  async answer(bureau, input) {
    const data = await check(bureau, input)
    const links = { page: checkPath(data.url), rules: '/methodology#check' }
    return { data, links: { ...links, ...(data.service && { service: servicePath(data.service.id) }) } }
  },
})
