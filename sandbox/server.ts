import { randomUUID } from 'node:crypto'
import { rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import express, { type NextFunction, type Request, type Response } from 'express'
import { log } from '@/lib/core/log'
import { issuers } from './ap2/story'
import { Clock, type ClockSetting } from './clock'
import { Economy } from './economy/economy'
import { routeByHost } from './hosting/hosts'
import { listenOnLoopback } from './hosting/loopback'
import { Board } from './publishing/board'
import { publishedFiles } from './publishing/routes'
import { reporters } from './reputation/signers'
import { ReputationStory, type Venue } from './reputation/story'
import { reviewers } from './wallet/personas'

export interface Sandbox {
  port: number
  /** Those that the bureau must list, for the story to be heard. */
  reporters: { id: string; key: string }[]
  /** Those that the site must name, for cases to be ruled on. */
  reviewers: { who: string; name: string }[]
  /** Those that the bureau must trust, for the story's AP2 receipts to verify. */
  issuers: ReturnType<typeof issuers>
  setClock(clock: ClockSetting): void
  /** Has the chains live up to the clock now. Otherwise the first request that needs them waits for that. */
  catchUp(): Promise<void>
  /**
   * Tells the bureau of the day that ends on the clock's night. Its purchases are those made by the time that
   * `trading` is over. Gives what went wrong.
   */
  playStory(venue: Venue, trading?: Promise<void>): Promise<string[]>
  close(): Promise<void>
}

/** Without a data folder, the chains and what visitors do last only until it closes. */
export async function startSandbox(dataDir?: string): Promise<Sandbox> {
  const folder = dataDir || join(tmpdir(), `assay-sandbox-${randomUUID()}`)
  const clock = new Clock()
  const economy = new Economy(clock, join(folder, 'chains'))
  const board = new Board(join(folder, 'published'))
  const app = express().disable('x-powered-by').disable('etag')
  app.use(publishedFiles(board), routeByHost(clock, economy, board, folder), notFound, failed)
  const { port, close } = await listenOnLoopback(app)
  const story = new ReputationStory(port)

  return {
    port,
    reporters: reporters(),
    reviewers: reviewers(),
    issuers: issuers(),
    playStory: (venue, trading) =>
      story.play(
        clock.night,
        venue,
        Promise.allSettled([trading]).then(() => economy.logbook),
      ),
    setClock: (setting) => clock.set(setting),
    catchUp: async () => {
      await economy.open()
    },
    close: async () => {
      await Promise.all([close(), economy.close()])
      if (!dataDir) await rm(folder, { recursive: true, force: true })
    },
  }
}

function notFound(_request: Request, response: Response): void {
  response.status(404).json({ error: 'Not found' })
}

/** A caller's mistake, such as malformed JSON, carries its status. Anything else is a bug here. */
function failed(
  error: Error & { status?: number },
  _request: Request,
  response: Response,
  _next: NextFunction,
): void {
  if (!error.status) log.error('The sandbox failed to answer', { error })
  if (response.headersSent) response.destroy()
  else response.status(error.status ?? 500).json({ error: error.message })
}
