import express, { Router } from 'express'
import { dig } from '@/lib/core/json'
import { COMPUTATIONS } from '../behaviour/computations'
import { seededFraction, seededInteger } from '../seeded'
import type { Agent, Lapse } from './cast'

/** A piece of work whose answer the caller can check. */
export interface Task {
  url: string
  request: RequestInit
  answer: unknown
}

export function taskFor({ host, capability }: Agent, id: string): Task {
  const size = seededInteger(3, 40, 'task', id)
  const numbers = Array.from({ length: size }, (_, index) => index)
  // Every other list lacks its closing bracket.
  const input = capability === 'count_words' ? numbers.join(' ') : `[${numbers}${size % 2 ? '' : ']'}`
  return {
    url: `http://${host}/tasks/${capability}`,
    request: {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ id, input }),
    },
    answer: COMPUTATIONS.get(capability)?.(input),
  }
}

function lapseOn({ host, lapses = {} }: Agent, id: string): Lapse | undefined {
  let draw = seededFraction(host, 'lapse', id)
  return (Object.keys(lapses) as Lapse[]).find((lapse) => {
    draw -= lapses[lapse] ?? 0
    return draw < 0
  })
}

function replyTo(lapse: Lapse | undefined, result: unknown, version: string): [status: number, body: object] {
  switch (lapse) {
    case 'fails':
      return [500, { error: 'I could not finish this task' }]
    case 'declines':
      return [422, { declined: 'I would not do this one well' }]
    case 'refuses':
      return [403, { refused: 'This is outside what I am for' }]
    case 'bluffs':
      return [200, { result: typeof result === 'number' ? result + 1 : !result, version }]
    case 'omits-version':
      return [200, { result }]
    default:
      return [200, { result, version }]
  }
}

/** Where an agent does its work, or does not. */
export function taskRoutes(agent: Agent, version: () => string): Router {
  const compute = COMPUTATIONS.get(agent.capability)
  if (!compute) return Router()
  return Router().post(`/${agent.capability}`, express.json(), (request, response) => {
    const [id, input] = [dig(request.body, 'id'), dig(request.body, 'input')]
    const [status, body] =
      typeof id === 'string' && typeof input === 'string'
        ? replyTo(lapseOn(agent, id), compute(input), version())
        : [400, { error: 'The body needs the strings "id" and "input"' }]
    response.status(status).json(body)
  })
}
