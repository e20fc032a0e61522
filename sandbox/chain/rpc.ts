import express, { Router } from 'express'
import type { LocalChain } from './anvil'

interface RpcRequest {
  id?: unknown
  method?: unknown
  params?: unknown
}

interface Answer {
  status: number
  body: unknown
}

/** Anything that wrote to anvil directly would be missing from the journal, and fork the chain at a restart. */
const READS =
  /^(eth_(blockNumber|call|chainId|estimateGas|feeHistory|gasPrice|maxPriorityFeePerGas|get[A-Za-z]+)|net_version)$/
const MAX_BATCH = 100

/** A public node's front: JSON-RPC that only reads, and at most `maxLogRange` blocks of logs in one call. */
export function rpcNode(open: () => Promise<LocalChain | null>, maxLogRange = Infinity): Router {
  async function answer(node: LocalChain, call: RpcRequest | null): Promise<Answer> {
    if (typeof call?.method !== 'string') return refusal(400, null, -32600, 'invalid request')
    if (!READS.test(call.method)) return refusal(200, call.id, -32601, 'this node only reads')
    if (call.method === 'eth_getLogs' && (await blocksSpanned(node, call.params)) > maxLogRange) {
      // The status, code and words of mainnet.base.org.
      return refusal(413, call.id, -32614, `eth_getLogs is limited to a ${maxLogRange} range`)
    }
    const reply = await fetch(node.url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({
        jsonrpc: '2.0',
        id: call.id ?? null,
        method: call.method,
        params: call.params ?? [],
      }),
    })
    return { status: 200, body: await reply.json() }
  }

  async function answerAll(calls: RpcRequest | RpcRequest[]): Promise<Answer> {
    const node = await open()
    if (!node) return refusal(503, null, -32000, "the sandbox's chains begin with its next run")
    if (!Array.isArray(calls)) return answer(node, calls)
    if (calls.length > MAX_BATCH) return refusal(413, null, -32014, `maximum ${MAX_BATCH} calls in 1 batch`)
    const answers = await Promise.all(calls.map((call) => answer(node, call)))
    return { status: 200, body: answers.map(({ body }) => body) }
  }

  return Router().post('/', express.json({ limit: '2mb' }), async (request, response) => {
    const { status, body } = await answerAll(request.body)
    response.status(status).json(body)
  })
}

function refusal(status: number, id: unknown, code: number, message: string): Answer {
  return { status, body: { jsonrpc: '2.0', id: id ?? null, error: { code, message } } }
}

async function blocksSpanned({ client }: LocalChain, params: unknown): Promise<number> {
  async function numberOf(block: unknown): Promise<number> {
    if (block === 'earliest') return 0
    if (typeof block === 'string' && block.startsWith('0x')) return Number(block)
    const blockTag = block === 'finalized' || block === 'safe' ? block : 'latest'
    return Number((await client.getBlock({ blockTag })).number)
  }
  const filter = Array.isArray(params) ? params[0] : null
  return (await numberOf(filter?.toBlock)) - (await numberOf(filter?.fromBlock)) + 1
}
