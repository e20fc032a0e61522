// `npm test`: installs what is missing, then runs every check, the quickest first.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { delimiter, join } from 'node:path'
import { NO_TELEMETRY, prepare, ROOT } from '../cli/prepare.mjs'

const { ASSAY_FIXTURES } = process.env

const PATH = [join(ROOT, 'node_modules', '.bin'), process.env.PATH].join(delimiter)
// The caller's own instance must not leak into the tests, least of all its database.
const env = { ...process.env, ...NO_TELEMETRY, PATH }
for (const name of Object.keys(env)) {
  if (/^(ASSAY_|INNGEST_|DATABASE_URL$|PORT$)/.test(name)) Reflect.deleteProperty(env, name)
}

/** @typedef {() => Promise<string[]>} Checks Gives the names of those that failed. */

/**
 * Its output is held back until it ends, unless it is the one that shows progress.
 * @param {string} name
 * @param {string[]} command
 * @param {{ isLive?: boolean }} [options]
 * @returns {Checks}
 */
function check(name, [program = '', ...args], { isLive = false } = {}) {
  return async () => {
    const began = Date.now()
    const child = spawn(program, args, { cwd: ROOT, env, stdio: isLive ? 'inherit' : 'pipe' })
    let output = ''
    for (const stream of [child.stdout, child.stderr]) {
      stream?.setEncoding('utf8').on('data', (text) => {
        output += text
      })
    }
    const [status] = await once(child, 'close')
    const seconds = Math.round((Date.now() - began) / 1000)
    process.stdout.write(`\n== ${name} ${status === 0 ? 'passed' : 'failed'} in ${seconds} s\n${output}`)
    return status === 0 ? [] : [name]
  }
}

/** @type {(...all: Checks[]) => Checks} */
function together(...all) {
  return async () => (await Promise.all(all.map((checks) => checks()))).flat()
}

/** @type {(...all: Checks[]) => Checks} */
function inTurn(...all) {
  return async () => {
    const failed = []
    for (const checks of all) failed.push(...(await checks()))
    return failed
  }
}

/** @type {(script: string, ...args: string[]) => string[]} */
const npmRun = (script, ...args) => ['npm', 'run', '-s', script, '--', ...args]

// The census takes minutes, and is left to `npm run test:recorded`.
const RECORDED = [
  'env',
  `ASSAY_FIXTURES=${ASSAY_FIXTURES}`,
  ...npmRun('test:recorded', '--exclude', '**/census.test.ts'),
]

// Started now, so that on a new machine it downloads while the dependencies do.
const chromium = check(
  'Finding Chromium',
  ['node', '-e', "import('./tools/chromium.mjs').then((it) => it.ensureChromium())"],
  { isLive: true },
)()

/** Each keeps two cores busy, and runs only if the one before passed. */
const STAGES = [
  together(check('Types', npmRun('types')), check('Lint', ['biome', 'ci', '--error-on-warnings'])),
  together(
    // Every later check shares this one build.
    check('Building the site', ['node', 'tools/build-package.mjs']),
    inTurn(
      check('Layers', ['depcruise', 'app', 'cli', 'client', 'components', 'inngest', 'lib', 'sandbox']),
      check('Building the client', npmRun('prepare')),
    ),
    () => chromium,
  ),
  together(
    check('Browser tests', ['playwright', 'test'], { isLive: true }),
    inTurn(
      // These often wait, so they go first, while the browser's tests can use what they leave.
      together(
        check('Faults', npmRun('test:faults')),
        inTurn(
          check('The package', npmRun('test:package')),
          ...(ASSAY_FIXTURES ? [check('Recorded data', RECORDED)] : []),
        ),
      ),
      check('Unit and database tests', ['vitest', 'run', '--project', 'unit', '--project', 'database']),
    ),
  ),
]

prepare({ withClient: false })
for (const stage of STAGES) {
  const failed = await stage()
  if (failed.length === 0) continue
  console.error(`\nFailed: ${failed.join('; ')}.`)
  process.exitCode = 1
  break
}
if (!ASSAY_FIXTURES) console.log('\nSkipped the checks on recorded data: ASSAY_FIXTURES is not set.')
