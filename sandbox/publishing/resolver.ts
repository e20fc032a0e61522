import dns, { type Packet, type Question } from 'dns-packet'
import express, { type Response, Router } from 'express'
import type { Board } from './board'
import { foldName } from './places'

const DNS_MESSAGE = 'application/dns-message'
/** The response code, which is the low four bits of the flags. */
const NXDOMAIN = 3

function decode(message: unknown): Packet | null {
  try {
    return Buffer.isBuffer(message) ? dns.decode(message) : null
  } catch {
    return null
  }
}

function answer(board: Board, id: number | undefined, question: Question): Buffer {
  const { name, type } = question
  const tokens = board.tokensAt(foldName(name))
  return dns.encode({
    type: 'response',
    id,
    flags: dns.RECURSION_DESIRED | dns.RECURSION_AVAILABLE | (tokens.length > 0 ? 0 : NXDOMAIN),
    questions: [question],
    answers: type === 'TXT' ? tokens.map((data) => ({ type, name, ttl: 0, data })) : [],
  })
}

/** DNS over HTTPS, by RFC 8484. The only names that it knows are those that visitors have published. */
export function dnsResolver(board: Board): Router {
  function reply(message: unknown, response: Response): void {
    const query = decode(message)
    const question = query?.questions?.[0]
    if (question) response.type(DNS_MESSAGE).send(answer(board, query.id, question))
    else response.status(400).json({ error: 'Not a DNS query' })
  }
  return Router()
    .get('/dns-query', ({ query }, response) => reply(Buffer.from(String(query.dns), 'base64url'), response))
    .post('/dns-query', express.raw({ type: DNS_MESSAGE }), ({ body }, response) => reply(body, response))
}
