// npm runs this after an install in the checkout, before packing it, and in its own clone for an install from git.
import { realpathSync } from 'node:fs'
import { fail, prepare, ROOT } from '../cli/prepare.mjs'

const { npm_command: command = '', npm_config_local_prefix: project = ROOT } = process.env
const isOwnProject = realpathSync(project) === realpathSync(ROOT)

const { npm_config_global, npm_config_location, npm_config_install_links, _PACOTE_NO_PREPARE_ } = process.env
const isGlobal = npm_config_global === 'true' || npm_config_location === 'global'
// The install that npm runs in its clone inherits --global, and links the command to that clone, which is then deleted.
if (_PACOTE_NO_PREPARE_ && isGlobal && npm_config_install_links !== 'true')
  fail('npm cannot install a git URL globally. Run `npm pack URL`, and install the tarball that it makes.')

// After `npm ci` there is nothing to do yet: each command makes what it needs.
if (!isOwnProject || !['ci', 'install'].includes(command)) prepare()
if (!isOwnProject || ['pack', 'publish'].includes(command)) await import('./build-package.mjs')
