import { dig } from '@/lib/core/json'
import { mergeSpans } from '@/lib/graph/coverage'
import type { Batch, Tip, Watch } from '@/lib/payments/scanner'
import { openSolanaScanner } from '@/lib/payments/solana/scanner'
import type { Conduits, Transfer } from '@/lib/protocols/transfer'
import type { NodeView } from '@/sandbox/solana/methods'
import { answer } from '@/sandbox/solana/rpc'
import { serve, testClient } from './loopback'

/** Gives another reply in place of the node's own, or nothing to leave that be. */
type Tamper = (method: string, params: unknown[], reply: { result?: unknown }) => object | undefined

/** A node on loopback until the test ends. A test may change its view and its `tamper` at any time. */
export async function serveSolana(view: NodeView) {
  const server = await serve(({ json }) => {
    const reply = answer(view, json)
    const { method, params } = json as { method: string; params: unknown[] }
    return { body: node.tamper?.(method, params, reply) ?? reply }
  })
  const count = (method: string): number =>
    server.requests.filter(({ json }) => dig(json, 'method') === method).length
  const node = { view, origin: server.origin, tamper: null as Tamper | null, count }
  return node
}

export function watch(address: string, since: number, direction: Watch['direction'] = 'in'): Watch {
  return { address, direction, role: 'seller', since, spans: [], cursor: null }
}

/** Scans as runs do: it keeps each transfer once, and each watch's spans and cursor as JSON. */
export function scanning(origins: string[], conduits: Conduits = new Map()) {
  const { config, http } = testClient({ ASSAY_SOLANA_RPC_URLS: origins.join(), ASSAY_RPC_RPS: 100_000 })
  const open = () => openSolanaScanner({ config, http, signal: new AbortController().signal }, conduits)
  const stored = new Map<string, Transfer>()

  function store({ transfers, progress }: Batch): Watch[] {
    for (const transfer of transfers) stored.set(`${transfer.transaction} ${transfer.index}`, transfer)
    for (const { watch, spans, cursor } of progress) {
      watch.spans = mergeSpans([...watch.spans, ...spans])
      watch.cursor = JSON.parse(JSON.stringify(cursor))
    }
    return progress.filter(({ isDone }) => isDone).map(({ watch }) => watch)
  }

  /** With `restarts`, each batch is read by a new scanner. */
  async function run(watches: Watch[], when: Date | Tip, { restarts = false, maxBatches = Infinity } = {}) {
    const tip = when instanceof Date ? await open().findTip(when) : when
    const batches: Batch[] = []
    for (let left = watches; left.length > 0 && batches.length < maxBatches; ) {
      for await (const batch of open().read(left, tip, null)) {
        const done = store(batch)
        left = left.filter((one) => !done.includes(one))
        if (batches.push(batch) >= maxBatches || restarts) break
      }
    }
    const transfers = [...stored.values()].sort(
      (one, other) => one.position - other.position || one.index - other.index,
    )
    return { tip, batches, transfers, problems: batches.flatMap(({ problem }) => problem ?? []) }
  }

  return { open, run }
}
