import { AgentCard, generateAgentCardSignature, verifyAgentCardSignature } from '@a2a-js/sdk'
import fc from 'fast-check'
import { expect } from 'vitest'
import { z } from 'zod'
import { isObject, parseJson } from '@/lib/core/json'
import { cleanText } from '@/lib/core/text'
import { isReadable, readCard } from '@/lib/protocols/a2a/card'
import { isSignedBy, keysFor, readSignatures } from '@/lib/protocols/a2a/signature'
import { signedForms } from '@/lib/protocols/a2a/signed-forms'
import { readTaskAnswer, taskRead } from '@/lib/protocols/a2a/task-read'
import { MAX_URL_LENGTH } from '@/lib/protocols/addresses'
import { ed25519Key, publicJwk } from '@/sandbox/keys'
import { hostileText } from '../arbitraries'
import { fuzz } from './fuzz'
import { mutatedBody, mutatedJson } from './mutate-json'
import { capability, expectShape, line, webUrl } from './shapes'

const SITE = 'https://svc.example.com/a2a'
const COMMON = {
  name: 'Ferries',
  description: 'Ferry times',
  version: '1',
  capabilities: { streaming: false, extensions: [{ uri: 'https://github.com/google-a2a/a2a-x402/v0.1' }] },
  defaultInputModes: ['text/plain'],
  defaultOutputModes: ['text/plain'],
  skills: [{ id: 'times', name: 'Times', description: 'When the next boat goes', tags: ['sea'] }],
}
const CURRENT = {
  ...COMMON,
  supportedInterfaces: [{ url: SITE, protocolBinding: 'HTTP+JSON', protocolVersion: '1.0', tenant: 'north' }],
}
const OLDER = {
  ...COMMON,
  protocolVersion: '0.3.0',
  url: 'svc.example.com:443',
  preferredTransport: 'GRPC',
  additionalInterfaces: [{ url: SITE, transport: 'JSONRPC' }],
}

const card = z.strictObject({
  name: line(200),
  description: line(1000),
  endpoint: z.strictObject({
    address: line(MAX_URL_LENGTH),
    url: webUrl.nullable(),
    binding: line(300).min(1),
    version: z
      .string()
      .regex(/^\d+\.\d+$/)
      .nullable(),
    tenant: line(200),
    isCurrentShape: z.boolean(),
  }),
  skills: z.array(capability),
  isComplete: z.boolean(),
  declaresAp2: z.boolean(),
  declaresX402: z.boolean(),
})

fuzz(
  "a card is bounded or refused, and its task is asked for at the card's own address",
  { cases: mutatedBody([CURRENT, OLDER]), reaches: ['GET', 'POST', 'no_card', 'no_endpoint'] },
  (body) => {
    const read = readCard(parseJson(body))
    if (read === 'no_card' || read === 'no_endpoint') return read
    expectShape(card, read)
    if (!isReadable(read.endpoint)) return null
    const { url, method } = taskRead(read.endpoint, read.endpoint.url, 'task')
    expect(url.origin).toBe(read.endpoint.url.origin)
    if (method === 'GET') expect(url.pathname).toMatch(/\/tasks\/task$/)
    return method
  },
)

const KEY = ed25519Key('agent-card', 'svc.example.com')
const KEYS = { keys: [{ ...publicJwk(KEY), kid: 'one' }] }
const sign = generateAgentCardSignature(KEY, { alg: 'EdDSA', kid: 'one', typ: 'JOSE' })
const SIGNED = await sign(CURRENT)

async function verifies(document, keySet = KEYS) {
  const read = readCard(document)
  if (!isObject(read)) return false
  const forms = signedForms(document, { usesCurrentShape: read.endpoint.isCurrentShape })
  const checks = readSignatures(document).map((one) => one && isSignedBy(one, keysFor(one, keySet), forms))
  return (await Promise.all(checks)).includes(true)
}

const words = hostileText.map((text) => `a${text.toWellFormed()}`)

fuzz(
  'a card that the official SDK writes and signs is read back, and verifies',
  { cases: fc.tuple(words, fc.uniqueArray(words, { maxLength: 3 })), share: 0.25 },
  async ([name, ids]) => {
    const skills = ids.map((id) => ({ id, name: id, description: name, tags: [id] }))
    const written = AgentCard.toJSON(AgentCard.fromJSON({ ...CURRENT, name, skills }))
    const document = JSON.parse(JSON.stringify(await sign(written)))
    expect(readCard(document)).toMatchObject({
      name: cleanText(name, 200),
      endpoint: { address: SITE },
      skills: ids.map((id) => ({ name: cleanText(id, 200) })),
    })
    expect(await verifies(document)).toBe(true)
  },
)

const verifyBySdk = verifyAgentCardSignature(async () => KEYS.keys[0])

fuzz(
  'a changed card verifies only if it names the agent that was signed for, and the official SDK verifies it too',
  { cases: mutatedJson([SIGNED], ['url', 'additionalInterfaces']), reaches: [true, false] },
  async (json) => {
    const document = parseJson(json)
    if (!(await verifies(document))) return false
    expect(readCard(document).endpoint.address).toBe(SITE)
    await verifyBySdk({ ...document, signatures: SIGNED.signatures })
    return true
  },
)

fuzz(
  'a changed key set verifies only if it still holds the key',
  { cases: mutatedJson([KEYS]), reaches: [true, false], share: 0.25 },
  async (json) => {
    const isValid = await verifies(SIGNED, parseJson(json))
    const points = () => parseJson(json).keys.map((key) => Buffer.from(String(key?.x), 'base64url'))
    if (isValid) expect(points()).toContainEqual(Buffer.from(KEYS.keys[0].x, 'base64url'))
    return isValid
  },
)

const NOT_FOUND = [
  { jsonrpc: '2.0', id: 1, error: { code: -32001, message: 'Task not found' } },
  { error: { code: 404, details: [{ reason: 'TASK_NOT_FOUND' }] } },
]

fuzz(
  'an agent counts as running only if it says that the task is not found',
  {
    cases: fc.tuple(mutatedBody(NOT_FOUND), fc.constantFrom(CURRENT, OLDER)),
    reaches: ['running', 'reachable', null],
  },
  ([body, sample]) => {
    const answer = readTaskAnswer(readCard(sample).endpoint, 404, parseJson(body))
    if (answer === 'running') expect(body).toMatch(/-32001|not[ _-]?found/i)
    return answer
  },
)
