import { execFile, spawnSync } from 'node:child_process'
import { chown, lstat, mkdir, mkdtemp } from 'node:fs/promises'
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

/** Whether a folder is such a one. Once it has been removed, anyone can make another of its name. */
export async function isServerFolder(folder: string): Promise<boolean> {
  const found = await lstat(folder).catch(() => null)
  const owner = ACCOUNT?.uid ?? process.getuid?.()
  return found?.isDirectory() === true && found.uid === owner && (found.mode & 0o077) === 0
}

/** Makes such a folder again, if it has been removed. */
export async function restoreServerFolder(folder: string): Promise<void> {
  if (await isServerFolder(folder)) return
  await mkdir(folder, { mode: 0o700 })
  if (ACCOUNT) await chown(folder, ACCOUNT.uid, ACCOUNT.gid)
}

export async function makeReachableFolder(): Promise<string> {
  await mkdir(REACHABLE_FOLDER, { recursive: true, mode: 0o755 })
  return REACHABLE_FOLDER
}
