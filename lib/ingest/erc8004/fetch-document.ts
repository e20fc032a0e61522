import { asHalt, type Halt } from '@/lib/core/verdicts'
import type { HttpClient, HttpRequest } from '@/lib/net/client'
import { haltFor, refusalIn } from '@/lib/probes/refusals'
import { MAX_FILE_BYTES } from '@/lib/protocols/erc8004/registration'

/** The text of a registration file or a host's proof, or why it could not be had. */
export async function fetchDocument(http: HttpClient, request: HttpRequest): Promise<string | Halt> {
  try {
    const reply = await http.send({ ...request, headers: { accept: 'application/json' } })
    if (reply.ok && !refusalIn(reply)) return await reply.text(MAX_FILE_BYTES)
    await reply.skim()
    return refusalIn(reply) ?? haltFor(reply.status)
  } catch (error) {
    return asHalt(error)
  }
}
