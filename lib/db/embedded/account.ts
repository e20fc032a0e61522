import { execFile, spawnSync } from 'node:child_process'
import { chown, mkdir, mkdtemp } from 'node:fs/promises'
import { promisify } from 'node:util'

/** PostgreSQL refuses to run as root, so root runs it as nobody. */
const ACCOUNT = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : null

/** Where root keeps what nobody could not otherwise reach, such as anything under root's home. */
const REACHABLE_FOLDER = '/var/lib/assay'

export function serverCanReach(path: string): boolean {
  return ACCOUNT === null || spawnSync('test', ['-x', path], { ...ACCOUNT, cwd: '/' }).status === 0
}

export async function runAsServer(program: string, args: string[]): Promise<string> {
  // None of the caller's PG* settings or locale, which could point the tools at another server.
  const env = { PATH: process.env.PATH, LC_ALL: 'C' } as Partial<NodeJS.ProcessEnv> as NodeJS.ProcessEnv
  return (await promisify(execFile)(program, args, { ...ACCOUNT, cwd: '/', env })).stdout
}

/** A new folder, with a random ending to its name, that only the server's account can enter. */
export async function makeServerFolder(prefix: string): Promise<string> {
  const folder = await mkdtemp(prefix)
  if (ACCOUNT) await chown(folder, ACCOUNT.uid, ACCOUNT.gid)
  return folder
}

export async function makeReachableFolder(): Promise<string> {
  await mkdir(REACHABLE_FOLDER, { recursive: true, mode: 0o755 })
  return REACHABLE_FOLDER
}
