import { mkdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { AssayError, messageOf } from '@/lib/core/errors'
import { ed25519Signer, kidOf, type Signer } from '@/lib/protocols/reputation/keys'
import { syncFolder, writePrivateFile } from './private-file'

/** Within the data folder. */
export function keyPath(key: string): string {
  return `keys/${kidOf(key)}.key`
}

export function keyFile(dataDir: string, key: string): string {
  return join(dataDir, keyPath(key))
}

/** A key's file holds what ASSAY_BUREAU_KEY takes. */
export function keyText(hexSeed: string): string {
  return `${hexSeed}\n`
}

export function signerOf(hexSeed: string): Signer {
  return ed25519Signer(Buffer.from(hexSeed, 'hex'))
}

/** Null unless the text is the private half of this key. */
export function readKeyText(text: string, key: string): Signer | null {
  const seed = text.trim()
  const signer = /^[\da-f]{64}$/i.test(seed) ? signerOf(seed) : null
  return signer?.key === key ? signer : null
}

/** Null if the file is absent, unreadable or damaged. */
export async function readKeyFile(dataDir: string, key: string): Promise<Signer | null> {
  return readKeyText(await readFile(keyFile(dataDir, key), 'utf8').catch(() => ''), key)
}

/** Once this returns, the file is whole and will outlast a power cut. */
export async function writeKeyFile(dataDir: string, hexSeed: string): Promise<void> {
  const folder = join(dataDir, 'keys')
  const file = keyFile(dataDir, signerOf(hexSeed).key)
  try {
    // Made apart, since the embedded database's user must be able to pass through the data folder.
    await mkdir(dataDir, { recursive: true })
    await mkdir(folder, { recursive: true, mode: 0o700 })
    await writePrivateFile(file, (handle) => handle.writeFile(keyText(hexSeed)), { replace: true })
    await syncFolder(dataDir)
  } catch (cause) {
    throw new AssayError(`Could not keep a signing key in ${folder}: ${messageOf(cause)}`, { cause })
  }
}
