// The database holds the public half of each key. A private half is in the data folder or in a setting.

import { randomBytes } from 'node:crypto'
import type { Config } from '@/lib/core/config'
import { AssayError, messageOf, UsageError } from '@/lib/core/errors'
import { log } from '@/lib/core/log'
import { perProcess } from '@/lib/core/per-process'
import { type Database, LOCKS, type Queries } from '@/lib/db/client'
import { KEY_USE } from '@/lib/protocols/reputation/envelope'
import { isPublishedTestKey, kidOf, type Signer } from '@/lib/protocols/reputation/keys'
import type { KeySet } from '@/lib/protocols/reputation/reports'
import { readKeyFile, signerOf, writeKeyFile } from './key-files'

export interface BureauKey {
  kid: string
  key: string
  addedAt: Date
  status: 'current' | 'retired' | 'revoked'
}

// Keys that a read-only data folder could not take.
const unsaved = perProcess('unsaved keys', () => new Map<string, Signer>())

/** The current key, then the others from the newest. */
export async function listKeys(db: Queries): Promise<BureauKey[]> {
  const rows = await db.bureauKey.findMany({ orderBy: [{ addedAt: 'desc' }, { kid: 'asc' }] })
  return rows
    .sort((one, other) => Number(one.retiredAt !== null) - Number(other.retiredAt !== null))
    .map(({ kid, key, addedAt, retiredAt, revokedAt }) => {
      return { kid, key, addedAt, status: revokedAt ? 'revoked' : retiredAt ? 'retired' : 'current' }
    })
}

function changeKeys<Result>(
  db: Database,
  change: (tx: Queries, keys: BureauKey[]) => Promise<Result>,
): Promise<Result> {
  return db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(${LOCKS.bureauKeys})`
    return change(tx, await listKeys(tx))
  })
}

async function addKey(tx: Queries, key: string, status: 'current' | 'retired'): Promise<void> {
  const now = new Date()
  if (status === 'current')
    await tx.bureauKey.updateMany({ where: { retiredAt: null }, data: { retiredAt: now } })
  await tx.bureauKey.create({
    data: { kid: kidOf(key), key, addedAt: now, retiredAt: status === 'retired' ? now : null },
  })
}

function suppliedSigner({ bureauSeed }: Config): Signer | null {
  const signer = bureauSeed === null ? null : signerOf(bureauSeed)
  if (signer && isPublishedTestKey(signer.key))
    throw new UsageError(
      'ASSAY_BUREAU_KEY is a published test key, with which anyone can sign. Give another.',
    )
  return signer
}

/** The private half of a key, if this instance has it. */
export async function heldSigner(config: Config, key: string): Promise<Signer | null> {
  const supplied = suppliedSigner(config)
  return supplied?.key === key ? supplied : (unsaved.get(key) ?? readKeyFile(config.dataDir, key))
}

async function bestSigner(config: Config, keys: BureauKey[]): Promise<Signer | null> {
  for (const { key, status } of keys) {
    const signer = status === 'revoked' ? null : await heldSigner(config, key)
    if (signer) return signer
  }
  return null
}

function newSeed(): string {
  return randomBytes(32).toString('hex')
}

/** A key made beside a current one does not displace it, since another instance may be signing with that. */
async function makeKey(tx: Queries, config: Config, keys: BureauKey[]): Promise<Signer> {
  const seed = newSeed()
  const signer = signerOf(seed)
  await writeKeyFile(config.dataDir, seed).catch((error: unknown) => {
    log.warn(`${messageOf(error)}. This key will end with the process. Set ASSAY_BUREAU_KEY.`)
    unsaved.set(signer.key, signer)
  })
  await addKey(tx, signer.key, keys.length === 0 ? 'current' : 'retired')
  return signer
}

/** Makes the first key, or takes up a new value of ASSAY_BUREAU_KEY as the current one. */
async function settleKeys(db: Database, config: Config): Promise<BureauKey[]> {
  const supplied = suppliedSigner(config)
  const isSettled = (keys: BureauKey[]): boolean => keys.some(({ key }) => !supplied || key === supplied.key)
  const known = await listKeys(db)
  if (isSettled(known)) return known
  return changeKeys(db, async (tx, keys) => {
    if (!isSettled(keys)) await (supplied ? addKey(tx, supplied.key, 'current') : makeKey(tx, config, keys))
    return listKeys(tx)
  })
}

/** For the start of a command. A process that is already running goes on signing with a key that is retired. */
export async function ensureBureauKey(db: Database, config: Config): Promise<void> {
  const keys = await settleKeys(db, config)
  const suppliedKey = suppliedSigner(config)?.key
  const supplied = keys.find(({ key }) => key === suppliedKey)
  if (supplied && supplied.status !== 'current') {
    throw new UsageError(
      `ASSAY_BUREAU_KEY is key ${supplied.kid}, which has been ${supplied.status}. Give the current key or a new one, or unset it.`,
    )
  }
  const [current] = keys
  if (current && !(await heldSigner(config, current.key))) {
    log.warn(
      `This instance lacks the bureau's current key, ${current.kid}, and will sign with another. ` +
        'Set the same ASSAY_BUREAU_KEY on every instance, or run `assay key rotate` if the key is lost.',
    )
  }
}

/** Looked up each time, so that a rotation needs no restart. Its key is in the key set before it signs. */
export async function bureauSigner(db: Database, config: Config): Promise<Signer> {
  return (
    (await bestSigner(config, await settleKeys(db, config))) ??
    changeKeys(db, async (tx, keys) => (await bestSigner(config, keys)) ?? makeKey(tx, config, keys))
  )
}

function keySetOf(bureau: string, keys: BureauKey[]): KeySet {
  const published = keys.flatMap(({ kid, key, status }) =>
    status === 'revoked' ? [] : [{ kid, key, status, use: KEY_USE }],
  )
  return { bureau, keys: published.map(({ key }) => key), key_set: published }
}

export async function readKeySet(db: Database, config: Config): Promise<KeySet> {
  // So that the set holds the key that this instance's next report will carry.
  await bureauSigner(db, config)
  return keySetOf(config.publicUrl, await listKeys(db))
}

/** Makes a new current key. The old one stays in the set, so what it signed still verifies. */
export async function rotateKey(db: Database, config: Config): Promise<void> {
  if (config.bureauSeed !== null)
    throw new UsageError('ASSAY_BUREAU_KEY supplies the key. To rotate it, give that setting a new value.')
  const seed = newSeed()
  await writeKeyFile(config.dataDir, seed)
  await changeKeys(db, (tx) => addKey(tx, signerOf(seed).key, 'current'))
}

/** Drops a key from the set, so that nothing it signed verifies. */
export function revokeKey(db: Database, kid: string): Promise<void> {
  return changeKeys(db, async (tx, keys) => {
    const status = keys.find((key) => key.kid === kid)?.status
    if (!status) throw new AssayError(`There is no key ${kid}. \`assay key show\` lists them.`)
    if (status === 'current') throw new AssayError(`${kid} is the current key. Rotate first, then revoke it.`)
    if (status === 'retired') await tx.bureauKey.update({ where: { kid }, data: { revokedAt: new Date() } })
  })
}
