import { AgentCard, Message } from '@a2a-js/sdk'
import { AgentEvent, type AgentExecutor, DefaultRequestHandler, InMemoryTaskStore } from '@a2a-js/sdk/server'
import { agentCardHandler, jsonRpcHandler, restHandler, UserBuilder } from '@a2a-js/sdk/server/express'
import { originOf } from '../catalogue/addresses'
import type { A2aOffer, Service } from '../catalogue/types'
import type { Clock } from '../clock'
import { AGENT_PATH, type Agent } from './agent'
import { signCard } from './signing'
import { answer, cardBasics } from './skills'

/** A2A 1.0, with no 0.3 compatibility. */
export function currentAgent(service: Service, offer: A2aOffer, clock: Clock): Agent {
  const endpoint = {
    url: originOf(service) + AGENT_PATH,
    protocolBinding: offer.rest ? 'HTTP+JSON' : 'JSONRPC',
    protocolVersion: '1.0',
  }
  const card = (): AgentCard =>
    AgentCard.fromJSON({ ...cardBasics(service, clock.night), supportedInterfaces: [endpoint] })
  const requestHandler = new DefaultRequestHandler(card(), new InMemoryTaskStore(), executor(service, clock))
  const binding = offer.rest ? restHandler : jsonRpcHandler

  return {
    card: agentCardHandler({ agentCardProvider: () => signCard(card(), service.host, offer.signature) }),
    endpoint: binding({ requestHandler, userBuilder: UserBuilder.noAuthentication }),
  }
}

/** Answers with a message and never a task, so the task store stays empty. */
function executor(service: Service, clock: Clock): AgentExecutor {
  return {
    execute: async ({ userMessage, contextId }, events) => {
      const text = userMessage.parts
        .map(({ content }) => (content?.$case === 'text' ? content.value : ''))
        .join('')
      const reply = Message.fromJSON({
        messageId: `reply-${userMessage.messageId}`,
        contextId,
        role: 'ROLE_AGENT',
        parts: [{ text: answer(service, text, clock.night) }],
      })
      events.publish(AgentEvent.message(reply))
      events.finished()
    },
    cancelTask: async () => {},
  }
}
