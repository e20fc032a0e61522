import { Pool } from 'undici'
import type { Ask } from './requests'

export const CONNECTIONS = 20

export interface Answer {
  /** 0 when the request failed. */
  status: number
  ms: number
  /** As it was sent, so perhaps compressed. */
  chunks: Buffer[]
  isGzipped: boolean
}

export type Send = (ask: Ask) => Promise<Answer>

/** Kept-alive connections that accept gzip, as a browser does. It unpacks nothing, to leave the cores to the site. */
export async function withClient<Result>(
  origin: string,
  work: (send: Send) => Promise<Result>,
): Promise<Result> {
  const pool = new Pool(origin, { connections: CONNECTIONS })
  const send: Send = ({ path, body }) =>
    new Promise((resolve) => {
      const began = performance.now()
      const answer: Answer = { status: 0, ms: 0, chunks: [], isGzipped: false }
      const headers = { 'accept-encoding': 'gzip', ...(body && { 'content-type': 'application/json' }) }
      pool.dispatch(
        { path, method: body ? 'POST' : 'GET', body, headers },
        {
          onRequestStart: () => {},
          onResponseStart: (_, status, sent) =>
            void Object.assign(answer, { status, isGzipped: sent['content-encoding'] === 'gzip' }),
          onResponseData: (_, chunk) => void answer.chunks.push(chunk),
          onResponseEnd: () => resolve({ ...answer, ms: performance.now() - began }),
          onResponseError: () => resolve({ ...answer, status: 0, ms: performance.now() - began }),
        },
      )
    })
  return work(send).finally(() => pool.destroy())
}

/** A closed loop: each connection takes its next turn when its last has ended. */
export async function onEachConnection(isOver: () => boolean, turn: () => Promise<void>): Promise<void> {
  const connection = async (): Promise<void> => {
    while (!isOver()) await turn()
  }
  await Promise.all(Array.from({ length: CONNECTIONS }, connection))
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((one, other) => one - other)[Math.ceil(share * values.length) - 1] ?? Number.NaN
}
