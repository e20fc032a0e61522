// `npm test`: installs what is missing, then runs every check in turn, the quickest first.
import { spawnSync } from 'node:child_process'
import { delimiter, join } from 'node:path'
import { NO_TELEMETRY, prepare, ROOT } from '../cli/prepare.mjs'

const CHECKS = {
  Lint: ['biome', 'ci', '--error-on-warnings'],
  Types: ['tsc'],
  Layers: ['depcruise', 'app', 'cli', 'client', 'components', 'inngest', 'lib', 'sandbox'],
  'Unit and database tests': ['vitest', 'run', '--project', 'unit', '--project', 'database'],
  'Browser tests': ['playwright', 'test'],
}

prepare({ forDevelopment: true })
const PATH = [join(ROOT, 'node_modules', '.bin'), process.env.PATH].join(delimiter)
// The caller's own instance must not leak into the tests, least of all its database.
const env = { ...process.env, ...NO_TELEMETRY, PATH }
for (const name of Object.keys(env)) {
  if (/^(ASSAY_|INNGEST_|DATABASE_URL$|PORT$)/.test(name)) Reflect.deleteProperty(env, name)
}

for (const [name, [program = '', ...args]] of Object.entries(CHECKS)) {
  console.log(`\n== ${name}`)
  if (spawnSync(program, args, { cwd: ROOT, env, stdio: 'inherit' }).status !== 0) {
    console.error(`\n${name} failed.`)
    process.exit(1)
  }
}
