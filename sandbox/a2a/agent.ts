import type { RequestHandler } from 'express'

export const AGENT_PATH = '/a2a'

/** What either SDK yields for one service. */
export interface Agent {
  card: RequestHandler
  endpoint: RequestHandler
}
