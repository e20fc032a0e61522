import { isObject, type JsonObject } from '@/lib/core/json'

export type RpcAnswer = { result: JsonObject } | { error: { code: number; message: unknown; data: unknown } }

export function rpcMessage(method: string, params?: JsonObject, id?: number): string {
  return JSON.stringify({ jsonrpc: '2.0', id, method, params })
}

function answerIn(payload: unknown, isWanted: (id: unknown) => boolean): RpcAnswer | null {
  for (const message of Array.isArray(payload) ? payload : [payload]) {
    if (!isObject(message) || message.jsonrpc !== '2.0' || !isWanted(message.id)) continue
    const { result, error } = message
    if (message.id != null && isObject(result)) return { result }
    if (isObject(error) && typeof error.code === 'number')
      return { error: { code: error.code, message: error.message, data: error.data } }
  }
  return null
}

/** The answer to request `id` in a message or batch from a stream, which carries other messages too. */
export function findStreamedAnswer(payload: unknown, id: number): RpcAnswer | null {
  return answerIn(payload, (given) => given === id || given === String(id))
}

/** The answer in the body of request `id`'s own reply. There, an error with no id means that it was not read. */
export function findAnswer(payload: unknown, id: number): RpcAnswer | null {
  return findStreamedAnswer(payload, id) ?? answerIn(payload, (given) => given == null)
}
