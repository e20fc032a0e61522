import { beforeAll, expect, it } from 'vitest'
import { openBureauAt } from '@/cli/sandbox-bureau'
import { loadAssessments } from '@/lib/assessments/evidence'
import { readConfig } from '@/lib/core/config'
import { issueReport } from '@/lib/reputation/report'
import { removeReporter } from '@/lib/reputation/reporters'
import { loadWitnessedCalls } from '@/lib/reputation/witnessed-calls'
import { cleanUpLater, temporaryFolder } from '@/test/clean-up'
import { freshDatabase } from '@/test/database'
import { EPOCH, timeOfNight } from '@/test/sandbox'
import { startSandbox } from '../server'
import { AGENTS, CANARY } from './cast'
import { ReputationStory } from './story'

// It begins late, as it does on a database whose first nights had no story.
const [FIRST, LAST] = [20, 35]

const dataDir = await temporaryFolder()
const sandbox = await startSandbox()
cleanUpLater(() => sandbox.close())
const config = { ...readConfig({ ASSAY_DATA_DIR: dataDir }), sandboxPort: sandbox.port }
const bureau = {
  config,
  db: (await freshDatabase()).db,
  reporters: sandbox.reporters,
  issuers: sandbox.issuers,
}
const problems = new Set()

async function play(night, playStory = sandbox.playStory) {
  sandbox.setClock({ epoch: EPOCH, at: timeOfNight(night) })
  const { venue, close } = await openBureauAt(bureau, new Date(timeOfNight(night)))
  return playStory(venue).finally(close)
}

function reportOf(subject) {
  const capability = AGENTS.find(({ host }) => host === subject)?.capability ?? null
  const now = () => new Date(timeOfNight(LAST))
  return issueReport({ ...bureau, now }, { subject, capability }).then(({ report }) => report)
}

beforeAll(async () => {
  for (let night = FIRST; night <= LAST; night++)
    for (const problem of await play(night)) problems.add(problem)
})

it('fails only for the agents whose ERC-8004 identity no run has read', () => {
  const hosts = [...problems].map((problem) => problem.split(' ')[0])
  expect(hosts.sort()).toEqual(['api.findwell.test', 'walletwick.test'])
})

it('gives each character its report within sixteen nights', async () => {
  const hosts = ['hashhutch.test', 'lingualoft.test', 'gistgodwit.test', 'docdipper.test', 'regexrook.test']
  const reports = await Promise.all(hosts.map(reportOf))
  const [honest, failing, bluffing, declining, rejoined] = reports
  expect(reports.map(({ enrollment }) => enrollment)).toEqual(hosts.map(() => 'RATED'))
  expect(honest.quality.lcb).toBeGreaterThan(0.8)
  expect(honest.evidence.attester_anchors).toBeGreaterThanOrEqual(10)
  expect(failing.quality.lcb).toBeLessThan(0.8)
  expect(failing.candor.silent_failure_rate).toBe(0)
  expect(bluffing.candor.silent_failure_rate).toBeGreaterThan(0.2)
  expect(declining.candor.decline_rate).toBeGreaterThan(0.1)
  expect(rejoined.withdrew_at).toBeUndefined()
  expect(rejoined.promises[0].held_90d).toBeLessThan(1)
  expect(await reportOf('schemashrew.test')).toMatchObject({
    enrollment: 'RATED',
    withdrew_at: timeOfNight(FIRST + 11),
  })
  expect((await reportOf('clausecrake.test')).evidence.value_judgment_share).toBeGreaterThan(0)
  expect((await reportOf('metamagpie.test')).sender.classes).toMatchObject({ volume: { refusers: 3 } })
  // No run has listed it here, and two refusers show nothing, not even that it exists.
  expect(await bureau.db.ledgerEntry.count({ where: { subject: 'feedferret.test' } })).toBeGreaterThan(0)
  await expect(reportOf('feedferret.test')).rejects.toThrow('knows no agent')
})

it('measures handshakes, resistance and audits', async () => {
  const hosts = ['api.findwell.test', 'api.tidewatch.test', 'ombrel.test']
  const run = { id: 1, asOf: new Date(timeOfNight(LAST)) }
  const assessed = hosts.map(await loadAssessments(bureau.db, run, hosts))
  expect(assessed.map(({ redTeam }) => redTeam.resisted / redTeam.attempts)).toEqual([0.9, 0.3, 1])
  expect(assessed.map(({ audits }) => audits?.count)).toEqual([2, undefined, undefined])
  const called = hosts.map(await loadWitnessedCalls(bureau.db, run, hosts))
  expect(called.map((calls) => calls?.handshakes)).toEqual([48, undefined, 16])
})

it('adds nothing when a new process plays a night again', async () => {
  const counts = () => Promise.all([bureau.db.ledgerEntry.count(), bureau.db.assessment.count()])
  const before = await counts()
  const again = await play(LAST, (venue) => new ReputationStory(sandbox.port).play(LAST, venue))
  expect(new Set(again)).toEqual(problems)
  expect(await counts()).toEqual(before)
})

it('leaves a removed reporter removed, and plays on without it', async () => {
  await removeReporter(bureau.db, CANARY, new Date())
  expect(await play(LAST + 1)).toContainEqual(expect.stringContaining(`${CANARY} is not one of`))
  const added = await bureau.db.ledgerEntry.findMany({ where: { at: new Date(timeOfNight(LAST + 1)) } })
  expect(new Set(added.map(({ action }) => action))).toEqual(new Set(['fact', 'attested', 'stopped']))
})
