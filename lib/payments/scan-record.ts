import type { RpcPool } from '@/lib/chain/rpc'
import { cleanText } from '@/lib/core/text'
import type { Prisma, Queries } from '@/lib/db/client'
import type { Tip } from './scanner'

export type ScanRow = Prisma.ScanGetPayload<object>

interface Changes {
  status?: 'ok' | 'partial' | 'failed'
  tip?: Tip
  state?: unknown
  problem?: string
}

/** A run's row in `scans`, with the calls of its earlier stretches and of this one. */
export class ScanRecord {
  readonly #callsBefore: number

  constructor(
    private row: ScanRow,
    private readonly pool: RpcPool,
    private readonly onProgress: (calls: number) => void,
  ) {
    this.#callsBefore = row.calls
  }

  get calls(): number {
    return this.#callsBefore + this.pool.calls
  }

  get tip(): Tip | null {
    return this.row.tip as Tip | null
  }

  get state(): unknown {
    return this.row.state
  }

  get problem(): string | null {
    return this.row.problem
  }

  /** Stores the calls so far with any changes, and reads the row again. */
  async note(db: Queries, { problem, ...changes }: Changes = {}): Promise<void> {
    const { runId, network } = this.row
    const sentence = problem && `${cleanText(problem, 300).replace(/\.$/, '')}.`
    const data = { ...changes, problem: sentence, calls: this.calls } as Prisma.ScanUpdateInput
    this.row = await db.scan.update({ where: { runId_network: { runId, network } }, data })
    this.onProgress(this.calls)
  }
}
