import { mkdir, open, readFile, rename, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { AssayError, messageOf } from '@/lib/core/errors'
import { ed25519Signer, kidOf, type Signer } from '@/lib/protocols/reputation/keys'

export function keyFile(dataDir: string, key: string): string {
  return join(dataDir, 'keys', `${kidOf(key)}.key`)
}

export function signerOf(hexSeed: string): Signer {
  return ed25519Signer(Buffer.from(hexSeed, 'hex'))
}

/** Null if the file is absent, unreadable or damaged. */
export async function readKeyFile(dataDir: string, key: string): Promise<Signer | null> {
  const seed = (await readFile(keyFile(dataDir, key), 'utf8').catch(() => '')).trim()
  const signer = /^[\da-f]{64}$/i.test(seed) ? signerOf(seed) : null
  return signer?.key === key ? signer : null
}

async function syncFolder(path: string): Promise<void> {
  const folder = await open(path, 'r')
  await folder.sync().finally(() => folder.close())
}

/** Once this returns, the file is whole and will outlast a power cut. It holds what ASSAY_BUREAU_KEY takes. */
export async function writeKeyFile(dataDir: string, hexSeed: string): Promise<void> {
  const folder = join(dataDir, 'keys')
  const file = keyFile(dataDir, signerOf(hexSeed).key)
  const partial = `${file}.partial`
  try {
    // Made apart, since the embedded database's user must be able to pass through the data folder.
    await mkdir(dataDir, { recursive: true })
    await mkdir(folder, { recursive: true, mode: 0o700 })
    const handle = await open(partial, 'wx', 0o600)
    try {
      await handle.writeFile(`${hexSeed}\n`)
      await handle.sync()
    } finally {
      await handle.close()
    }
    await rename(partial, file)
    await syncFolder(folder)
    await syncFolder(dataDir)
  } catch (cause) {
    await rm(partial, { force: true }).catch(() => {})
    throw new AssayError(`Could not keep a signing key in ${folder}: ${messageOf(cause)}`, { cause })
  }
}
