// An empty project outside the checkout, and the two ways in which Assay gets into one.

import { execFile } from 'node:child_process'
import { renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { ROOT } from '@/cli/prepare.mjs'
import { ensureBuilt } from '@/cli/site/build'
import { passableFolder } from '../passable-folder'

/** Its standard output. A failure carries both streams, since tsc complains on the first. */
export async function run(cwd, program, ...args) {
  const { stdout } = await promisify(execFile)(program, args, { cwd, maxBuffer: 2 ** 26 }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`)
  })
  return stdout.trim()
}

export async function packedTarball(scratch) {
  return join(scratch, await run(ROOT, 'npm', 'pack', '--silent', '--pack-destination', scratch))
}

/**
 * A repository with what committing the working tree would put in it, so that uncommitted work is tested too.
 * It also gets the checkout's build of the site, which `prepare` keeps if the sources match, since a second takes a minute.
 */
export async function gitUrl(scratch) {
  const repository = join(scratch, 'assay.git')
  await run(scratch, 'git', 'init', '--quiet', '--bare', repository)
  const git = (...args) => run(ROOT, 'git', `--git-dir=${repository}`, `--work-tree=${ROOT}`, ...args)
  await git('add', '--all')
  await ensureBuilt()
  await git('add', '--force', '.next')
  const author = ['-c', 'user.name=Assay', '-c', 'user.email=test@assay.example']
  await git(...author, 'commit', '--quiet', '--no-gpg-sign', '--no-verify', '--message=The working tree')
  return `git+${pathToFileURL(repository)}`
}

/** `earlier` is a project that is done with. Its copies of our dependencies are taken over, which saves as long again. */
export async function installInNewProject(scratch, source, earlier) {
  const project = passableFolder('project-', scratch)
  writeFileSync(join(project, 'package.json'), '{ "private": true }')
  if (earlier) {
    for (const ours of ['assay', '.bin/assay'])
      rmSync(join(earlier, 'node_modules', ours), { recursive: true })
    renameSync(join(earlier, 'node_modules'), join(project, 'node_modules'))
  }
  await run(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source)
  return project
}
