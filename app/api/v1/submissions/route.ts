import { bureauRoute } from '@/lib/api/bureau/route'
import { submissionReceipt } from '@/lib/api/endpoint-schemas'
import { readJsonBody, senderOf } from '@/lib/api/requests'
import { envelope } from '@/lib/api/respond'
import { readInput } from '@/lib/queries/input'
import { submissionInput, submit } from '@/lib/submissions/submit'

export const POST = bureauRoute(async (bureau, request) => {
  const submission = readInput(submissionInput, await readJsonBody(request), 422)
  const sender = senderOf(request, bureau.config.proxyHops)
  const { url, serviceId, wasListed, trial } = await submit(bureau, submission, { sender, now: bureau.now() })
  const receipt = { url: url.href, protocol: submission.protocol, service: serviceId, wasListed, trial }
  return envelope(submissionReceipt, receipt, { status: wasListed ? 200 : 201 })
})
