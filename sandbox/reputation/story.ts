import pLimit from 'p-limit'
import { BureauClient, type Delivery, type EvidenceItem, reportingFetch } from '@/client'
import { messageOf } from '@/lib/core/errors'
import { allEnded } from '@/lib/core/promises'
import { playReceipts } from '../ap2/story'
import type { Logbook } from '../economy/logbook'
import { loopbackFetch } from '../hosting/loopback'
import { playOwners } from '../owners/story'
import { fileAudit } from './audits'
import { call, callsOn, checkForm, probe } from './calls'
import { AGENTS, type Agent, CANARY, CONTRACTOR, GATEWAY, SELLER } from './cast'
import { converse } from './conversations'
import { engagement, paidVerdict, stop } from './dealings'
import { keepMembership, type Membership, readMembership, wasWorking } from './membership'
import { attack } from './red-team'
import { reporterSigner } from './signers'
import type { Stage, Verdict } from './stage'

/** Where the bureau takes tonight's story. */
export interface Venue {
  /** Its public URL, which signatures name. */
  url: string
  port: number
  /** What its clock shows. */
  time: string
}

const SUBMISSIONS_AT_ONCE = 4

function requireLanded({ refused: [first] }: Delivery): void {
  if (first) throw new Error(`${first.item.subject}: ${first.detail}`)
}

async function report({ clientOf }: Stage, reporter: string, evidence: EvidenceItem[]): Promise<void> {
  requireLanded(await clientOf(reporterSigner(reporter)).report(reporter, evidence))
}

async function attest({ clientOf }: Stage, verdicts: Verdict[]): Promise<void> {
  const slots = pLimit(SUBMISSIONS_AT_ONCE)
  const submit = async ({ signer, ...verdict }: Verdict): Promise<void> => {
    await clientOf(signer).attest(verdict)
  }
  await allEnded(verdicts.map((verdict) => slots(submit, verdict)))
}

async function playCalls(stage: Stage, agents: Agent[]): Promise<void> {
  const gateway = reportingFetch({
    client: stage.clientOf(reporterSigner(GATEWAY)),
    reporter: GATEWAY,
    judge: checkForm,
    fetch: stage.fetch,
    now: () => stage.time,
    flushMs: Infinity,
  })
  const calls = agents.flatMap((agent) =>
    callsOn(agent, stage.night).map((serial) => call(gateway, agent, serial)),
  )
  const verdicts = (await Promise.all(calls)).flat()
  requireLanded(await gateway.flush())
  await attest(stage, verdicts)
}

async function playPurchases({ clientOf }: Stage, time: string, logbook?: Logbook): Promise<void> {
  const gateway = clientOf(reporterSigner(GATEWAY))
  if (logbook) requireLanded(await logbook.reportUntil(time, (facts) => gateway.report(GATEWAY, facts)))
}

async function playConversations(stage: Stage): Promise<void> {
  requireLanded(await converse(stage))
}

async function playProbes(stage: Stage, agents: Agent[]): Promise<void> {
  await report(stage, CANARY, (await Promise.all(agents.map((agent) => probe(stage, agent)))).flat())
}

async function playEngagement(stage: Stage): Promise<void> {
  const { evidence, verdicts } = engagement(stage)
  await report(stage, GATEWAY, evidence)
  await attest(stage, verdicts)
}

/** What the cast tells the bureau. It follows from the night alone, so a night played twice is recorded once. */
export class ReputationStory {
  readonly #fetch: typeof fetch
  readonly #toBureau = loopbackFetch(() => this.#bureauPort)
  readonly #memberships = new Map<Agent, Membership>()
  #bureauPort = 0
  #lastNight = Number.NaN

  constructor(sandboxPort: number) {
    this.#fetch = loopbackFetch(() => sandboxPort)
  }

  /**
   * Plays the day that ends on a night, with the purchases that the gateway carried in it. Gives what went wrong,
   * since no scene's failure stops another.
   */
  async play(
    night: number,
    { url, port, time }: Venue,
    purchases: Promise<Logbook | undefined> = Promise.resolve(undefined),
  ): Promise<string[]> {
    const now = new Date(time)
    const stage: Stage = {
      night,
      time: now,
      fetch: this.#fetch,
      bureau: { url, fetch: this.#toBureau },
      clientOf: (signer) =>
        new BureauClient({ bureau: url, signer, fetch: this.#toBureau, now: () => now, retries: 0 }),
    }
    this.#bureauPort = port
    // Another command on the same database may have played the nights between.
    if (night !== this.#lastNight + 1) this.#memberships.clear()
    this.#lastNight = night

    const problems = new Set<string>()
    const together = async (scenes: (Promise<unknown> | false)[]): Promise<void> => {
      for (const scene of await Promise.allSettled(scenes))
        if (scene.status === 'rejected') problems.add(messageOf(scene.reason))
    }
    const working = new Set<Agent>()
    const slots = pLimit(SUBMISSIONS_AT_ONCE)
    await together(
      AGENTS.map((agent) => slots(async () => (await this.#settle(stage, agent)) && working.add(agent))),
    )
    await together([
      playCalls(stage, [...working]),
      playProbes(stage, [...working]),
      playConversations(stage),
      purchases.then((logbook) => playPurchases(stage, time, logbook)),
      attack(stage),
      fileAudit(stage),
      playReceipts(stage),
      playOwners(stage),
      stop(stage).then((item) => report(stage, GATEWAY, [item])),
      working.has(CONTRACTOR) && playEngagement(stage),
      working.has(SELLER) && paidVerdict(stage).then((verdicts) => attest(stage, verdicts)),
    ])
    return [...problems]
  }

  /** Brings an agent's enrolment up to tonight, and gives whether it has a day's work to show. */
  async #settle(stage: Stage, agent: Agent): Promise<boolean> {
    const before = this.#memberships.get(agent) ?? (await readMembership(stage, agent))
    // After a failure, the bureau is asked again.
    this.#memberships.delete(agent)
    const after = await keepMembership(stage, agent, before)
    this.#memberships.set(agent, after)
    return wasWorking(stage, after)
  }
}
