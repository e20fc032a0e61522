import type { AgentCard } from 'a2a-sdk-v03'
import { type AgentExecutor, DefaultRequestHandler, InMemoryTaskStore } from 'a2a-sdk-v03/server'
import { agentCardHandler, jsonRpcHandler, restHandler, UserBuilder } from 'a2a-sdk-v03/server/express'
import { originOf } from '../catalogue/addresses'
import type { A2aOffer, Service } from '../catalogue/types'
import type { Clock } from '../clock'
import { AGENT_PATH, type Agent } from './agent'
import { answer, cardBasics } from './skills'

/** A2A 0.3, and 0.2, which has the same JSON-RPC methods behind an older card. */
export function legacyAgent(service: Service, offer: A2aOffer, clock: Clock): Agent {
  const dialect =
    offer.version === '0.2'
      ? { protocolVersion: '0.2.5' }
      : { protocolVersion: '0.3.0', preferredTransport: offer.rest ? 'HTTP+JSON' : 'JSONRPC' }
  const url = originOf(service) + AGENT_PATH
  const card = (): AgentCard => ({ ...cardBasics(service, clock.night), ...dialect, url })
  const requestHandler = new DefaultRequestHandler(card(), new InMemoryTaskStore(), executor(service, clock))
  const binding = offer.rest ? restHandler : jsonRpcHandler

  return {
    card: agentCardHandler({ agentCardProvider: async () => card() }),
    endpoint: binding({ requestHandler, userBuilder: UserBuilder.noAuthentication }),
  }
}

/** Answers with a message and never a task, so the task store stays empty. */
function executor(service: Service, clock: Clock): AgentExecutor {
  return {
    execute: async ({ userMessage, contextId }, events) => {
      const text = userMessage.parts.map((part) => (part.kind === 'text' ? part.text : '')).join('')
      events.publish({
        kind: 'message',
        messageId: `reply-${userMessage.messageId}`,
        contextId,
        role: 'agent',
        parts: [{ kind: 'text', text: answer(service, text, clock.night) }],
      })
      events.finished()
    },
    cancelTask: async () => {},
  }
}
