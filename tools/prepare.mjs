// npm runs this after an install in the checkout, before packing it, and in its own clone for an install from git.
import { realpathSync } from 'node:fs'
import { prepare, ROOT } from '../cli/prepare.mjs'

const { npm_command: command = '', npm_config_local_prefix: project = ROOT } = process.env
const isOwnProject = realpathSync(project) === realpathSync(ROOT)

// After `npm ci` there is nothing to do yet: each command makes what it needs.
if (!isOwnProject || !['ci', 'install'].includes(command)) prepare()
if (!isOwnProject || ['pack', 'publish'].includes(command)) await import('./build-package.mjs')
