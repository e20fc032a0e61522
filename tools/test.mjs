// `npm test`: installs what is missing, then runs every check, the quickest first.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { delimiter, join } from 'node:path'
import { NO_TELEMETRY, prepare, ROOT } from '../cli/prepare.mjs'

const { ASSAY_FIXTURES } = process.env

// The census takes minutes, and is left to `npm run test:recorded`.
const RECORDED = ['npm', 'run', '-s', 'test:recorded', '--', '--exclude', '**/census.test.ts']

/**
 * The lanes of a stage run side by side, since one alone would leave a core idle.
 * @type {Record<string, string[]>[][]}
 */
const STAGES = [
  [
    { Types: ['tsc'] },
    {
      Lint: ['biome', 'ci', '--error-on-warnings'],
      Layers: ['depcruise', 'app', 'cli', 'client', 'components', 'inngest', 'lib', 'sandbox'],
    },
  ],
  [
    { 'Browser tests': ['playwright', 'test'] },
    {
      'Unit and database tests': ['vitest', 'run', '--project', 'unit', '--project', 'database'],
      ...(ASSAY_FIXTURES && { 'Recorded data': ['env', `ASSAY_FIXTURES=${ASSAY_FIXTURES}`, ...RECORDED] }),
      // Last, by when the browser's tests have built the site.
      Faults: ['vitest', 'run', '--project', 'faults'],
    },
  ],
]

prepare()
const PATH = [join(ROOT, 'node_modules', '.bin'), process.env.PATH].join(delimiter)
// The caller's own instance must not leak into the tests, least of all its database.
const env = { ...process.env, ...NO_TELEMETRY, PATH }
for (const name of Object.keys(env)) {
  if (/^(ASSAY_|INNGEST_|DATABASE_URL$|PORT$)/.test(name)) Reflect.deleteProperty(env, name)
}

/** @typedef {{ name: string, hasPassed: boolean, output: string }} Result */

/**
 * The first lane of a stage prints as it goes, and the others' output is held back.
 * @param {[string, string[]]} check
 * @param {number} index Its lane's.
 * @returns {Promise<Result>}
 */
async function run([name, [program = '', ...args]], index) {
  let output = `\n== ${name}\n`
  if (index === 0) process.stdout.write(output)
  const child = spawn(program, args, { cwd: ROOT, env, stdio: index === 0 ? 'inherit' : 'pipe' })
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (text) => {
      output += text
    })
  }
  const [status] = await once(child, 'close')
  return { name, hasPassed: status === 0, output: index === 0 ? '' : output }
}

/**
 * @param {Record<string, string[]>} lane
 * @param {number} index
 * @returns {Promise<Result[]>}
 */
async function runLane(lane, index) {
  const results = []
  for (const check of Object.entries(lane)) results.push(await run(check, index))
  return results
}

for (const stage of STAGES) {
  const results = (await Promise.all(stage.map(runLane))).flat()
  for (const { output } of results) process.stdout.write(output)
  const failed = results.filter(({ hasPassed }) => !hasPassed)
  for (const { name } of failed) console.error(`\n${name} failed.`)
  if (failed.length === 0) continue
  process.exitCode = 1
  break
}
if (!ASSAY_FIXTURES) console.log('\nSkipped the checks on recorded data: ASSAY_FIXTURES is not set.')
