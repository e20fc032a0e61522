import { randomUUID } from 'node:crypto'
import { parseJson } from '@/lib/core/json'
import { Halt } from '@/lib/core/verdicts'
import { type AgentInterface, isReadable, isVersion1, MAX_CARD_BYTES } from '@/lib/protocols/a2a/card'
import { readTaskAnswer, taskRead } from '@/lib/protocols/a2a/task-read'
import { CAPABILITY_LIMITS } from '@/lib/protocols/observation'
import { haltFor, isGate } from '../refusals'
import type { Visit } from '../visit'
import { checkSignature } from './check-signature'
import { findCard } from './find-card'

async function readTask(
  visit: Visit,
  endpoint: AgentInterface,
  url: URL,
): Promise<{ status: number; answer: ReturnType<typeof readTaskAnswer> }> {
  // Time lost on key servers, which may be anybody's, is not the agent's.
  const reply = await visit.send(taskRead(endpoint, url, randomUUID()), { evenIfLate: true })
  const { ok, status } = reply
  const body = ok ? await reply.text(MAX_CARD_BYTES) : await reply.skim()
  if (isGate(status)) throw haltFor(status)
  return { status, answer: readTaskAnswer(endpoint, status, parseJson(body)) }
}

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

  // Many cards in the 0.x shape say 1.0 and are served by a 0.3 agent.
  const mayBeOlder = !endpoint.isCurrentShape && isVersion1(endpoint)
  let { status, answer } = await readTask(visit, endpoint, endpoint.url)
  if (answer === 'reachable' && mayBeOlder)
    ({ status, answer } = await readTask(visit, { ...endpoint, version: '0.3' }, endpoint.url))
  if (answer === 'running') return
  if (answer === 'reachable' && status < 500)
    throw new Halt('card_only', 'it did not answer "task not found"')
  throw haltFor(status)
}
