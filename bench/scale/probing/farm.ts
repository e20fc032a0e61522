// One loopback server that answers for every host. It sends its port, and then answers any message with `Pacing`.
import { once } from 'node:events'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { gzipSync } from 'node:zlib'
import { parseJson } from '@/lib/core/json'
import { takeJob } from '../jobs'
import { type Answer, answerOf } from './answers'
import { pacingOf } from './pacing'
import { type Host, LATENCY_MS, populationOf } from './population'

const WORTH_COMPRESSING = 1024

const { divisor } = takeJob<{ divisor: number }>()
const hosts = new Map(populationOf(divisor).map((host) => [host.name, { host, arrivals: [] as number[] }]))

function send(host: Host, response: ServerResponse, { status, headers, body = '', staysOpen }: Answer): void {
  const isZipped =
    host.compresses && body.length > WORTH_COMPRESSING && headers?.['content-type'] === 'application/json'
  response.writeHead(status, { ...headers, ...(isZipped && { 'content-encoding': 'gzip' }) })
  if (staysOpen) response.write(body)
  else response.end(isZipped ? gzipSync(body) : body)
}

const server = createServer((request, response) => {
  const { method = '', url: path = '', headers } = request
  const asked = hosts.get(headers.host ?? '')
  // The prober asks the sources for robots.txt when it doubts its own network.
  if (!asked) return void response.writeHead(404).end()
  asked.arrivals.push(performance.now())
  let body = ''
  request.setEncoding('utf8').on('data', (part: string) => {
    body += part
  })
  setTimeout(() => {
    const answer = answerOf(asked.host, { method, path, message: body && parseJson(body), response })
    if (answer) send(asked.host, response, answer)
  }, LATENCY_MS)
})

await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }), 'listening')
process.on('message', () => process.send?.(pacingOf([...hosts.values()].map(({ arrivals }) => arrivals))))
process.send?.((server.address() as AddressInfo).port)
