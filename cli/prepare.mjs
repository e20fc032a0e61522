// Runs before any dependency exists, so this is plain JavaScript on Node's own modules.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const ROOT = fileURLToPath(new URL('..', import.meta.url))
/** npm never packs the lock file, so an installed package has none. */
export const IS_CHECKOUT = existsSync(join(ROOT, 'package-lock.json'))
/** Where a package holds the command, compiled. */
export const DIST = join(ROOT, 'dist')
export const NO_TELEMETRY = {
  NEXT_TELEMETRY_DISABLED: '1',
  CHECKPOINT_DISABLE: '1',
  PRISMA_HIDE_UPDATE_MESSAGE: '1',
  DO_NOT_TRACK: '1',
}

const OLDEST_NODE = [20, 19]
const CLIENT_SOURCES = ['client', 'lib/core', 'lib/policy/check', 'lib/protocols', 'lib/protocols/reputation']

const LOGS_JSON = process.env.ASSAY_LOG_FORMAT === 'json'

/**
 * @param {'info' | 'error'} level
 * @param {string} message
 * @returns {void}
 */
function say(level, message) {
  console.error(LOGS_JSON ? JSON.stringify({ time: new Date().toISOString(), level, message }) : message)
}

/**
 * @param {string} problem
 * @returns {never}
 */
export function fail(problem) {
  say('error', `assay: ${problem}`)
  process.exit(1)
}

/**
 * Runs a set-up command. Its output goes to standard error, which leaves standard output to results.
 * @param {string} doing
 * @param {string[]} command
 * @param {Record<string, string>} [env]
 * @returns {void}
 */
function runOrExit(doing, [program = '', ...args], env = {}) {
  say('info', `${doing}…`)
  const { status, output } = spawnSync(program, args, {
    cwd: ROOT,
    stdio: LOGS_JSON ? 'pipe' : ['ignore', 2, 2],
    env: { ...process.env, ...NO_TELEMETRY, ...env },
  })
  const printed = output?.join('').trim()
  if (printed) say('info', printed)
  if (status !== 0) fail(`${doing} failed.`)
}

/**
 * @param {string} path
 * @returns {string}
 */
function readIfThere(path) {
  return existsSync(path) ? readFileSync(path, 'utf8') : ''
}

/**
 * A checkout builds the site, and so needs the development ones too.
 * @returns {boolean}
 */
function hasDependencies() {
  const { dependencies, devDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))
  /** @type {Record<string, string>} */
  const wanted = { ...dependencies, ...devDependencies }
  // npm writes its own lock file last, so an interrupted install lacks it.
  return (
    existsSync(join(ROOT, 'node_modules', '.package-lock.json')) &&
    Object.entries(wanted).every(([name, version]) => {
      const installed = JSON.parse(readIfThere(join(ROOT, 'node_modules', name, 'package.json')) || '{}')
      return installed.version === version.split('@').at(-1)
    })
  )
}

/** @returns {void} */
function generateDatabaseClient() {
  const prisma = createRequire(import.meta.url).resolve('prisma/package.json')
  const inputs = `${JSON.parse(readFileSync(prisma, 'utf8')).version}\n${readFileSync(join(ROOT, 'prisma', 'schema.prisma'), 'utf8')}`
  const stamp = join(ROOT, 'lib', 'db', 'generated', '.inputs')
  if (readIfThere(stamp) === inputs) return
  // Generating needs no schema engine, yet Prisma downloads one unless it is given the path of some program.
  runOrExit(
    'Generating the database client',
    [process.execPath, join(prisma, '..', 'build', 'index.js'), 'generate', '--no-hints'],
    {
      PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
    },
  )
  writeFileSync(stamp, inputs)
}

/** @returns {void} */
function buildClient() {
  const sources = CLIENT_SOURCES.flatMap((folder) =>
    readdirSync(join(ROOT, folder))
      .filter((name) => /(?<!\.test)\.ts$/.test(name))
      .map((name) => join(folder, name)),
  )
  const builder = join('tools', 'build-client.mjs')
  const hash = createHash('sha256')
  for (const path of ['package.json', builder, ...sources]) hash.update(readFileSync(join(ROOT, path)))
  const [inputs, stamp] = [hash.digest('hex'), join(ROOT, 'client', 'dist', '.inputs')]
  if (readIfThere(stamp) === inputs) return
  runOrExit('Building assay/client', [process.execPath, builder])
  writeFileSync(stamp, inputs)
}

/** @returns {void} */
function requireNode() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)
  const [oldestMajor = 0, oldestMinor = 0] = OLDEST_NODE
  if (major < oldestMajor || (major === oldestMajor && minor < oldestMinor))
    fail(`Node.js ${OLDEST_NODE.join('.')} or later is needed; this is ${process.versions.node}.`)
}

/** @returns {void} */
function installDependencies() {
  runOrExit('Installing dependencies', [
    'npm',
    'ci',
    '--include=dev',
    '--ignore-scripts',
    '--prefer-offline',
    // When npm runs this as `prepare`, its own flags come down in the environment.
    '--no-dry-run',
    '--no-global',
    `--prefix=${ROOT}`,
    '--loglevel=error',
  ])
}

/**
 * Installs and generates whatever a checkout lacks. A package comes with all of it, and is never written to.
 * @param {{ withClient?: boolean }} [options]
 * @returns {void}
 */
export function prepare({ withClient = true } = {}) {
  requireNode()
  if (!IS_CHECKOUT) {
    if (existsSync(DIST)) return
    fail(
      'This copy is not built, since npm was told to skip its `prepare` script. Pack or install it again without --ignore-scripts.',
    )
  }
  if (!hasDependencies()) installDependencies()
  generateDatabaseClient()
  if (withClient) buildClient()
}
