import { arrayOf, dig } from '@/lib/core/json'
import { urlUnder } from '../addresses'
import { findAnswer, rpcMessage } from '../json-rpc'
import { type AgentInterface, isVersion1 } from './card'

const TASK_NOT_FOUND = -32001
const REQUEST_ID = 1

interface TaskRead {
  url: URL
  method: 'GET' | 'POST'
  headers: Record<string, string>
  body?: string
}

/** A read of a task that does not exist. It shows a running agent and creates nothing. */
export function taskRead(endpoint: AgentInterface, url: URL, taskId: string): TaskRead {
  const isCurrent = isVersion1(endpoint)
  const headers = { accept: 'application/json', ...(isCurrent && { 'a2a-version': '1.0' }) }
  if (endpoint.binding === 'JSONRPC') {
    const params = { id: taskId, ...(endpoint.tenant && { tenant: endpoint.tenant }) }
    const body = rpcMessage(isCurrent ? 'GetTask' : 'tasks/get', params, REQUEST_ID)
    return { url, method: 'POST', headers: { ...headers, 'content-type': 'application/json' }, body }
  }
  const prefix = isCurrent ? endpoint.tenant && `/${encodeURIComponent(endpoint.tenant)}` : '/v1'
  return { url: urlUnder(url, `${prefix}/tasks/${taskId}`), method: 'GET', headers }
}

/** `running` for "task not found"; `reachable` for an answer that an agent may give, but so may others. */
export function readTaskAnswer(
  endpoint: AgentInterface,
  status: number,
  body: unknown,
): 'running' | 'reachable' | null {
  if (endpoint.binding === 'JSONRPC') {
    const answer = findAnswer(body, REQUEST_ID)
    return answer && ('error' in answer && answer.error.code === TASK_NOT_FOUND ? 'running' : 'reachable')
  }
  // Any web server says 404, so the body must name the A2A error: by reason in 1.0, by code in 0.3.
  const error = dig(body, 'error') ?? body
  const isNamed =
    dig(error, 'code') === TASK_NOT_FOUND ||
    arrayOf(dig(error, 'details')).some((detail) => dig(detail, 'reason') === 'TASK_NOT_FOUND') ||
    [error, ...['message', 'title', 'detail'].map((key) => dig(error, key))].some(
      (text) => typeof text === 'string' && /^task(?: .{1,80})?[ _-]?not[ _-]?found/i.test(text),
    )
  if (status !== 404) return null
  return isNamed ? 'running' : 'reachable'
}
