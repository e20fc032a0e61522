import { json, Router } from 'express'
import { ZodError } from 'zod'
import { arrayOf, dig } from '@/lib/core/json'
import { METHODS, type NodeView, Refusal } from './methods'

function resultOf(view: NodeView, request: unknown): unknown {
  const method = dig(request, 'method')
  if (typeof method !== 'string') throw new Refusal(-32600, 'Invalid request')
  if (!Object.hasOwn(METHODS, method)) throw new Refusal(-32601, 'Method not found')
  return METHODS[method]?.(view, arrayOf(dig(request, 'params')))
}

/** A node's reply to one JSON-RPC request. */
export function answer(view: NodeView, request: unknown): object {
  const envelope = { jsonrpc: '2.0', id: dig(request, 'id') ?? null }
  try {
    return { ...envelope, result: resultOf(view, request) }
  } catch (error) {
    const refusal = error instanceof ZodError ? new Refusal(-32602, 'Invalid params') : error
    if (!(refusal instanceof Refusal)) throw error
    return { ...envelope, error: { code: refusal.code, message: refusal.message, data: refusal.data } }
  }
}

export function solanaRpc(viewNow: () => NodeView): Router {
  return Router().post('/', json({ limit: '50kb' }), ({ body }, response) => {
    const view = viewNow()
    response.json(Array.isArray(body) ? body.map((request) => answer(view, request)) : answer(view, body))
  })
}
