import { createHash } from 'node:crypto'
import type { Environment } from '@/lib/core/config'
import { DAY_MS } from '@/lib/core/time'
import { type Draft, holdLedger, onceKey } from '@/lib/ledger/append'
import type { Entry, Statement } from '@/lib/protocols/reputation/entries'
import { ed25519Signer, type Signer } from '@/lib/protocols/reputation/keys'
import type { Bureau } from '@/lib/reputation/bureau'
import { World } from './database-world'

export function signerNamed(name: string): Signer {
  return ed25519Signer(createHash('sha256').update(name).digest())
}

export interface TestBureau extends Bureau {
  world: World
  /** Moves the bureau's clock on. */
  wait(time: { days?: number; ms?: number }): void
  /** Appends past every check, for tests of what reads the ledger. */
  write(...statements: Statement[]): Promise<Entry[]>
}

export const BUREAU_URL = 'https://bureau.example'

/** A bureau with a clock of its own, on a new database and a small internet unless it is given them. */
export async function openBureau(env: Environment = {}, given?: World): Promise<TestBureau> {
  const world = given ?? (await World.create({ ASSAY_URL: BUREAU_URL, ...env }))
  const { config, db, http } = world.context()
  let [time, written] = [Date.parse('2026-03-01T12:00:00Z'), 0]
  return {
    world,
    config,
    db,
    http,
    now: () => new Date(time),
    wait({ days = 0, ms = 0 }) {
      time += days * DAY_MS + ms
    },
    write(...statements) {
      const drafts = statements.map(
        (statement): Draft => ({ ...statement, once: onceKey('test', written++) }),
      )
      return holdLedger(db, ({ append }) => append(drafts, new Date(time)))
    },
  }
}
