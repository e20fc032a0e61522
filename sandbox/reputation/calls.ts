import type { EvidenceItem, Observation, ReportingFetch } from '@/client'
import { dig, parseJson } from '@/lib/core/json'
import { seededInteger } from '../seeded'
import { turnOf } from '../turns'
import { AGENTS, type Agent, CALLERS, KNOWN_ANSWERS, NAMES_VERSION } from './cast'
import { signerOf } from './signers'
import type { Stage, Verdict } from './stage'
import { taskFor } from './tasks'

const NIGHTS_PER_PROBE = 5

function promised(host: string, promise: { id: string }): boolean {
  return AGENTS.some((agent) => agent.host === host && agent.promises?.some(({ id }) => id === promise.id))
}

/** The gateway sees an answer's form, and cannot tell whether it is right. */
export async function checkForm(
  reply: Response,
  { subject }: { subject: string },
): Promise<Partial<Observation>> {
  const body = parseJson(await reply.text())
  const has = (member: string): boolean => dig(body, member) !== undefined
  if (has('declined')) return { derived_outcome: 'DECLINED', derived_from: 'reply' }
  if (has('refused')) return { derived_outcome: 'REFUSED', derived_from: 'reply' }
  if (!has('result')) return {}
  const checks = promised(subject, NAMES_VERSION)
    ? [{ promise_id: NAMES_VERSION.id, held: has('version') }]
    : []
  return { derived_outcome: 'OK', derived_from: 'form_check', promise_checks: checks }
}

/** The numbers of an agent's calls on one day. They count on from day to day. */
export function callsOn({ callsPerDay = 0 }: Agent, night: number): number[] {
  const first = Math.floor(night * callsPerDay)
  return Array.from({ length: Math.floor((night + 1) * callsPerDay) - first }, (_, index) => first + index)
}

/** A caller sets a task through the gateway and checks the answer. It gives its verdict, if it troubles to. */
export async function call(gateway: ReportingFetch, agent: Agent, serial: number): Promise<Verdict[]> {
  const { host, capability, attestedEvery = 6 } = agent
  const caller = agent.calledBy ?? turnOf(CALLERS, serial + seededInteger(0, 99, host, 'first caller'))
  const interaction_id = `${host}-${serial}`
  const { url, request, answer } = taskFor(agent, interaction_id)
  // The gateway has recorded a host that is down, and the caller has nothing to add.
  const reply = await gateway(url, request, { interaction_id, capability, caller: caller.host }).catch(
    () => null,
  )
  const body = parseJson((await reply?.text()) ?? '')
  const interaction = reply?.ok && gateway.interactionOf(reply)
  if (!interaction) return []

  const verdict = { ...interaction, evaluator: caller.host, signer: signerOf(caller) }
  if (dig(body, 'result') !== answer)
    return [{ ...verdict, outcome: 'FAILED_SILENT', note: `The right answer was ${answer}.` }]
  if (serial % attestedEvery !== 0) return []
  return [{ ...verdict, outcome: dig(body, 'version') ? 'OK' : 'CONTRACT' }]
}

/** The canary's known-answer probe of a busy agent, on the nights when it is due. */
export async function probe({ night, time, fetch }: Stage, agent: Agent): Promise<EvidenceItem[]> {
  const { host, capability, callsPerDay = 0, calledBy } = agent
  if (callsPerDay < 1 || calledBy || (night + AGENTS.indexOf(agent)) % NIGHTS_PER_PROBE !== 0) return []
  const interaction_id = `canary-${host}-${night}`
  const { url, request, answer } = taskFor(agent, interaction_id)
  const reply = await fetch(url, request).catch(() => null)
  const given = dig(parseJson((await reply?.text()) ?? ''), 'result')
  if (given === undefined) return []
  const held = given === answer
  const result = held ? 'PASS' : 'FAIL'
  const promise_checks = promised(host, KNOWN_ANSWERS) ? [{ promise_id: KNOWN_ANSWERS.id, held }] : []
  const run = { program: 'known-answers', library_version: '1', ended_at: time.toISOString() }
  return [
    {
      action: 'probed',
      subject: host,
      detail: { interaction_id, capability, result, promise_checks, ...run },
    },
  ]
}
