import { BureauError, type Report } from '@/client'
import { DAY_MS } from '@/lib/core/time'
import { faultOn } from '../behaviour/faults'
import { SERVICES } from '../catalogue'
import type { Agent } from './cast'
import { signerOf } from './signers'
import type { Stage } from './stage'

/** As the bureau has it. Times are in milliseconds. */
export interface Membership {
  enrolledAt: number | null
  withdrewAt: number | null
}

export async function readMembership({ clientOf }: Stage, { host }: Agent): Promise<Membership> {
  const unknown = (error: unknown): { report: Partial<Report> } => {
    if (error instanceof BureauError && error.status === 404) return { report: {} }
    throw error
  }
  const { enrolled_at, withdrew_at } = (await clientOf().getReport(host).catch(unknown)).report
  return {
    enrolledAt: enrolled_at ? Date.parse(enrolled_at) : null,
    withdrewAt: withdrew_at ? Date.parse(withdrew_at) : null,
  }
}

/** Whether it took work during the day that ends tonight. */
export function wasWorking({ time }: Stage, { enrolledAt, withdrewAt }: Membership): boolean {
  return enrolledAt !== null && enrolledAt < time.getTime() && (withdrewAt ?? Infinity) >= time.getTime()
}

/** Enrols, withdraws or rejoins if that is due, and gives where the agent then stands. */
export async function keepMembership(
  stage: Stage,
  agent: Agent,
  membership: Membership,
): Promise<Membership> {
  const { host, capability, promises, joinsOn = 0, leavesAtAge = Infinity, returnsAtAge = Infinity } = agent
  // A host that is down cannot vouch for its key.
  if (SERVICES.some((service) => service.host === host && faultOn(service, stage.night))) return membership
  const { enrolledAt, withdrewAt } = membership
  const [client, now] = [stage.clientOf(signerOf(agent)), stage.time.getTime()]
  const age = (now - (enrolledAt ?? now)) / DAY_MS

  if (enrolledAt === null ? stage.night >= joinsOn : withdrewAt !== null && age >= returnsAtAge) {
    await client.enrol({ subject: host, capabilities: [capability], promises })
    return { enrolledAt: enrolledAt ?? now, withdrewAt: null }
  }
  if (withdrewAt === null && age >= leavesAtAge && age < returnsAtAge) {
    await client.withdraw(host)
    return { enrolledAt, withdrewAt: now }
  }
  return membership
}
