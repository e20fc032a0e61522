import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { openDatabase } from '@/lib/db/client'
import { useEmbeddedServer } from '@/lib/db/embedded/server'
import { passableFolder } from '../passable-folder'
import { fixture, hasFixtures } from './fixtures'

export const ASSAY = [process.execPath, 'cli/assay.mjs']

export const canReplay = hasFixtures && spawnSync('unshare', ['-n', 'ip', 'link']).status === 0
if (hasFixtures && !canReplay) console.warn('Skipped the replays, which need root, unshare and ip.')

async function output([program, ...args], env) {
  const child = spawn(program, args, { env: { ...process.env, ...env } })
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ])
  if (status !== 0) throw new Error(`${args.join(' ')} exited with ${status}:\n${stdout}\n${stderr}`)
  return stdout
}

/** Runs a command against a recorded internet, in a network namespace that has only loopback. */
export function replay(world, command, env = {}) {
  return output([fixture('replay/replay.mjs'), ...world, '--', ...command], env)
}

/** Runs live mode through worlds' nights on one new database, and calls `after` with its settings after each world. */
async function replayEach(worlds, after) {
  const folder = passableFolder('assay-replay-')
  const env = { ASSAY_DATA_DIR: folder, DATABASE_URL: '' }
  try {
    const results = []
    for (const world of worlds) {
      await replay(world, [...ASSAY, 'run', '--live', '--at', '{at}'], env)
      results.push(await after(env, results.length))
    }
    return results
  } finally {
    rmSync(folder, { recursive: true })
  }
}

async function exported(env) {
  return JSON.parse(await output([...ASSAY, 'export', '--live'], env))
}

/** Gives the data.json after one world, and what `read` makes of the database that it left. */
export async function replayAndRead(world, read) {
  const [result] = await replayEach([world], async (env) => {
    const server = await useEmbeddedServer(env.ASSAY_DATA_DIR)
    const db = openDatabase(server.url)
    try {
      return [await exported(env), await read(db)]
    } finally {
      await db.$disconnect()
      await server.release()
    }
  })
  return result
}

/** Exports into a folder of its own under `parent` after each world, and gives those folders. */
export function replayExports(parent, ...worlds) {
  return replayEach(worlds, async (env, index) => {
    const folder = join(parent, String(index))
    await output([...ASSAY, 'export', '--live', '--out', folder], env)
    return folder
  })
}
