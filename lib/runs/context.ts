import pLimit, { type LimitFunction } from 'p-limit'
import type { Config } from '@/lib/core/config'
import type { Progress } from '@/lib/core/run'
import type { Database } from '@/lib/db/client'
import { feedsOf } from '@/lib/ingest/feeds'
import { HttpClient } from '@/lib/net/client'
import type { ProbeContext } from '@/lib/probes/host'
import { NetworkWatch } from '@/lib/probes/network-watch'
import { loadAnsweringUrls } from '@/lib/probes/records'

export interface RunContext extends ProbeContext {
  /** Bounds the hosts that this process visits at once, whatever the number of shards. */
  hostSlots: LimitFunction
  report(progress: Progress): void
}

export interface RunHooks {
  signal?: AbortSignal
  report?(progress: Progress): void
}

export function createRunContext(
  config: Config,
  db: Database,
  { signal, report }: RunHooks = {},
): RunContext {
  const http = new HttpClient(config)
  const findWitnesses = async (): Promise<URL[]> => [
    ...feedsOf(config).map(({ url }) => url),
    ...(await loadAnsweringUrls(db)),
  ]
  return {
    config,
    db,
    http,
    network: new NetworkWatch(http, findWitnesses),
    hostSlots: pLimit(config.probeConcurrency),
    signal: signal ?? new AbortController().signal,
    report: report ?? (() => {}),
  }
}
