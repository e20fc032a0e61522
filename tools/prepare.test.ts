import { spawnSync } from 'node:child_process'
import { expect, it } from 'vitest'

it('refuses a global install from git, which would leave no working command', () => {
  const env = { npm_command: 'install', npm_config_global: 'true', _PACOTE_NO_PREPARE_: 'git+file:///assay' }
  const { status, stderr } = spawnSync(process.execPath, ['tools/prepare.mjs'], { env, encoding: 'utf8' })
  expect([status, stderr]).toEqual([1, expect.stringContaining('npm pack URL')])
})
