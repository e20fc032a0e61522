import { readJsonBody, senderOf } from '@/lib/api/requests'
import { envelope, route } from '@/lib/api/respond'
import { submissionReceipt } from '@/lib/api/schemas'
import { readInput } from '@/lib/queries/filters'
import { siteContext } from '@/lib/runs/site-context'
import { submissionInput, submit } from '@/lib/submissions/submit'

export const POST = route(async (request: Request) => {
  const context = siteContext()
  const submission = readInput(submissionInput, await readJsonBody(request), 422)
  const sender = senderOf(request, context.config.proxyHops)
  const { url, serviceId, wasListed, trial } = await submit(context, submission, { sender, now: new Date() })
  const receipt = { url: url.href, protocol: submission.protocol, service: serviceId, wasListed, trial }
  return envelope(submissionReceipt, receipt, { status: wasListed ? 200 : 201 })
})
