import { isObject, type JsonObject } from '@/lib/core/json'

export type RpcAnswer = { result: JsonObject } | { error: { code: number; message: unknown; data: unknown } }

export function rpcMessage(method: string, params?: JsonObject, id?: number): string {
  return JSON.stringify({ jsonrpc: '2.0', id, method, params })
}

/** The answer to request `id` in a message or batch. An error with no id answers a request that was not read. */
export function findAnswer(payload: unknown, id: number): RpcAnswer | null {
  for (const message of Array.isArray(payload) ? payload : [payload]) {
    if (!isObject(message) || message.jsonrpc !== '2.0') continue
    const { result, error } = message
    const isOurs = message.id === id || message.id === String(id)
    if (isOurs && isObject(result)) return { result }
    if ((isOurs || message.id == null) && isObject(error) && typeof error.code === 'number') {
      return { error: { code: error.code, message: error.message, data: error.data } }
    }
  }
  return null
}
