import { json, Router } from 'express'
import { ZodError, z } from 'zod'
import { METHODS, type NodeView, RpcRefusal } from './methods'

const call = z.object({ method: z.string(), params: z.array(z.unknown()).default([]) })

function resultOf(view: NodeView, request: unknown): unknown {
  const { data } = call.safeParse(request)
  if (!data) throw new RpcRefusal(-32600, 'Invalid request')
  if (!Object.hasOwn(METHODS, data.method)) throw new RpcRefusal(-32601, 'Method not found')
  return METHODS[data.method]?.(view, data.params)
}

/** A node's reply to one JSON-RPC request. */
export function answer(view: NodeView, request: unknown): object {
  const envelope = { jsonrpc: '2.0', id: (request as { id?: unknown } | undefined)?.id ?? null }
  try {
    return { ...envelope, result: resultOf(view, request) }
  } catch (error) {
    const refusal = error instanceof ZodError ? new RpcRefusal(-32602, 'Invalid params') : error
    if (!(refusal instanceof RpcRefusal)) throw error
    return { ...envelope, error: { code: refusal.code, message: refusal.message, data: refusal.data } }
  }
}

export function solanaRpc(viewNow: () => NodeView): Router {
  return Router().post('/', json({ limit: '50kb' }), ({ body }, response) => {
    const view = viewNow()
    response.json(Array.isArray(body) ? body.map((request) => answer(view, request)) : answer(view, body))
  })
}
