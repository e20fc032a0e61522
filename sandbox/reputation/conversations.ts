import { AgentCard, SendMessageRequest } from '@a2a-js/sdk'
import { ClientFactory, JsonRpcTransportFactory } from '@a2a-js/sdk/client'
import { type Delivery, reportingFetch } from '@/client'
import { allEnded } from '@/lib/core/promises'
import { serviceAt } from '../catalogue'
import { turnOf } from '../turns'
import { CALLERS, GATEWAY } from './cast'
import { reporterSigner } from './signers'
import type { Stage } from './stage'

/** How many messages a day each of these agents gets through the gateway. */
const MESSAGES = { 'api.findwell.test': 3, 'api.pixelplover.test': 1, 'ombrel.test': 1 }

export async function readCard({ fetch }: Stage, host: string): Promise<AgentCard> {
  return AgentCard.fromJSON(await (await fetch(`http://${host}/.well-known/agent-card.json`)).json())
}

/** Sends a message with the official A2A client, and gives the text of the answer. */
export async function ask(card: AgentCard, text: string, fetchImpl: typeof fetch): Promise<string> {
  const clients = new ClientFactory({ transports: [new JsonRpcTransportFactory({ fetchImpl })] })
  const message = { messageId: crypto.randomUUID(), role: 'ROLE_USER', parts: [{ text }] }
  const client = await clients.createFromAgentCard(card)
  const answer = await client.sendMessage(SendMessageRequest.fromJSON({ message }))
  const parts = 'parts' in answer ? answer.parts : []
  return parts.map(({ content }) => (content?.$case === 'text' ? content.value : '')).join('')
}

/** The day's A2A calls. The gateway tells their protocol from what the SDK sends. */
export async function converse(stage: Stage): Promise<Delivery> {
  const gateway = reportingFetch({
    client: stage.clientOf(reporterSigner(GATEWAY)),
    reporter: GATEWAY,
    fetch: stage.fetch,
    now: () => stage.time,
    flushMs: Infinity,
  })
  async function talkTo(host: string, perDay: number): Promise<void> {
    const { tools, input } = serviceAt(host)
    const [[capability], card] = [tools[0], await readCard(stage, host)]
    const serials = Array.from({ length: perDay }, (_, index) => stage.night * perDay + index)
    await allEnded(
      serials.map(async (serial) => {
        const call = { interaction_id: `message-${serial}`, capability, caller: turnOf(CALLERS, serial).host }
        await ask(card, `${capability} ${input[1]}`, (url, init) => gateway(url, init, call))
      }),
    )
  }
  await allEnded(Object.entries(MESSAGES).map(([host, perDay]) => talkTo(host, perDay)))
  return gateway.flush()
}
