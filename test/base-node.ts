import { numberToHex, pad } from 'viem'
import { BASE, USDC } from '@/lib/core/networks'
import { AUTHORIZATION_USED, TRANSFER, topicOf } from '@/lib/protocols/evm/usdc-logs'
import type { Answer, Site } from './database-world'

/** A readable name as an address: its bytes, padded. */
export function addressOf(name: string) {
  return name.startsWith('0x') ? name : pad(`0x${Buffer.from(name).toString('hex')}`, { size: 20 })
}

export const transferLog = (from, to, amount) => ({
  address: USDC[BASE],
  topics: [TRANSFER, topicOf(addressOf(from)), topicOf(addressOf(to))],
  data: pad(numberToHex(amount)),
})

export const authorizationLog = (payer) => ({
  address: USDC[BASE],
  topics: [AUTHORIZATION_USED, topicOf(addressOf(payer)), pad('0x1')],
  data: '0x',
})

/** Which logs a filter of eth_getLogs lets through. A topic may list a thousand addresses. */
function matcherOf({ address, topics }) {
  const [addresses, ...allowed] = [address, ...topics].map((one) =>
    one == null ? null : new Set([one].flat()),
  )
  const allows = (values, value) => values === null || values.has(value)
  return (log) =>
    allows(addresses, log.address) && allowed.every((values, at) => allows(values, log.topics[at]))
}

/** A Base node over scripted transactions, for what anvil cannot do: long chains, and a provider's faults. */
export class BaseNode {
  /** In milliseconds. The head and the final block follow it. */
  now = 0
  chainId = 8453
  readonly transactions = []
  readonly asked: { method: string; params }[] = []
  /** May answer a call in the node's place. */
  intercept: (method: string, params) => Answer | Promise<Answer> = () => undefined

  /** `timeOf` gives a block's time in seconds. The default is one block an hour from 1970. */
  constructor(readonly timeOf = (block: number) => block * 3600) {}

  lastBlockBy(time: number | Date): number {
    let [before, after] = [0, 2 ** 40]
    while (after - before > 1) {
      const middle = Math.floor((before + after) / 2)
      if (this.timeOf(middle) * 1000 > Number(time)) after = middle
      else before = middle
    }
    return before
  }

  /** Adds a transaction to the last block made by that time, and gives its hash. */
  send(at: number | Date, sender: string, logs: object[], firstIndex = this.transactions.length * 8): string {
    const hash = pad(numberToHex(this.transactions.length + 1))
    const block = this.lastBlockBy(at)
    const placed = logs.map((log, offset) => ({
      ...log,
      blockNumber: numberToHex(block),
      transactionHash: hash,
      logIndex: numberToHex(firstIndex + offset),
    }))
    this.transactions.push({ hash, block, from: addressOf(sender), logs: placed })
    return hash
  }

  pay(at, payer, seller, amount) {
    return this.send(at, 'relayer', [authorizationLog(payer), transferLog(payer, seller, amount)])
  }

  transfer(at, from, to, amount) {
    return this.send(at, from, [transferLog(from, to, amount)])
  }

  rangesAsked(): [number, number][] {
    return this.asked
      .filter(({ method }) => method === 'eth_getLogs')
      .map(({ params: [{ fromBlock, toBlock }] }) => [Number(fromBlock), Number(toBlock)])
  }

  readonly site: Site = async ({ body }) => {
    const { id, method, params } = JSON.parse(body)
    this.asked.push({ method, params })
    return (
      (await this.intercept(method, params)) ?? {
        json: { jsonrpc: '2.0', id, result: this.#answer(method, params) },
      }
    )
  }

  #answer(method, [first]) {
    const head = this.lastBlockBy(this.now)
    if (method === 'eth_chainId') return numberToHex(this.chainId)
    if (method === 'eth_getTransactionReceipt')
      return this.transactions.find(({ hash, block }) => block <= head && hash === first) ?? null
    if (method === 'eth_getLogs') {
      const [from, to] = [Number(first.fromBlock), Math.min(head, Number(first.toBlock))]
      return this.transactions
        .filter(({ block }) => block >= from && block <= to)
        .flatMap(({ logs }) => logs)
        .filter(matcherOf(first))
    }
    const number = first === 'finalized' ? head : Number(first)
    if (number > head) return null
    return {
      number: numberToHex(number),
      hash: pad(numberToHex(number)),
      timestamp: numberToHex(this.timeOf(number)),
    }
  }
}

export function rpcError(code: number, message: string, status = 200): Answer {
  return { status, json: { jsonrpc: '2.0', id: 1, error: { code, message } } }
}
