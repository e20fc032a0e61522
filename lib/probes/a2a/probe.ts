import { randomUUID } from 'node:crypto'
import { parseJson } from '@/lib/core/json'
import { Halt } from '@/lib/core/verdicts'
import { isReadable, isVersion1, MAX_CARD_BYTES } from '@/lib/protocols/a2a/card'
import { readTaskAnswer, taskRead } from '@/lib/protocols/a2a/task-read'
import { CAPABILITY_LIMITS } from '@/lib/protocols/observation'
import { haltFor, isGate } from '../refusals'
import type { Visit } from '../visit'
import { checkSignature } from './check-signature'
import { findCard } from './find-card'

/** A static card outlives its agent, so the agent is also asked for a task that does not exist. */
export async function probeA2a(visit: Visit, target: URL): Promise<void> {
  const found = await findCard(visit, target)
  const cardExchange = visit.latest
  const { name, description, endpoint, skills, isComplete, declaresAp2, declaresX402 } = found.card
  if (!isComplete) visit.warnings.add('incomplete_card')
  visit.observation = {
    protocol: 'a2a',
    protocolVersion: endpoint.version,
    cardUrl: found.servedAt.href,
    name,
    description,
    endpoint: endpoint.address,
    binding: endpoint.binding,
    skillCount: skills.length,
    skills: skills.slice(0, CAPABILITY_LIMITS.kept),
    ...(await checkSignature(visit, found)),
    declaresAp2,
    declaresX402,
  }
  visit.latest = cardExchange
  // Cards in the 0.x shape may have no skills, whatever version they name.
  if (endpoint.isCurrentShape && isVersion1(endpoint) && skills.length === 0) throw new Halt('no_skills')
  if (!endpoint.url || !isReadable(endpoint))
    throw new Halt('card_only', `it is served only over ${endpoint.binding}`)

  const reply = await visit.send(taskRead(endpoint, endpoint.url, randomUUID()))
  const body = reply.ok ? await reply.text(MAX_CARD_BYTES) : await reply.skim()
  if (isGate(reply.status)) throw haltFor(reply.status)
  const answer = readTaskAnswer(endpoint, reply.status, parseJson(body))
  if (answer === 'running') return
  if (answer === 'reachable' && reply.status < 500)
    throw new Halt('card_only', 'it did not answer "task not found"')
  throw haltFor(reply.status)
}
