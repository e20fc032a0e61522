import { type AgentCard, generateAgentCardSignature } from '@a2a-js/sdk'
import { Router } from 'express'
import type { A2aOffer } from '../catalogue/types'
import { ed25519Key, publicJwk } from '../keys'

/** Publishes a key and has no tie to the agent that signs with it. */
export const KEY_LOCKER_HOST = 'keylocker.test'

const JWKS_PATH = '/.well-known/jwks.json'
// EdDSA signatures are deterministic, so a card keeps its bytes and its ETag from night to night.
const KEY = { alg: 'EdDSA', kid: 'card-1' }

export async function signCard(
  card: AgentCard,
  host: string,
  how: A2aOffer['signature'],
): Promise<AgentCard> {
  if (!how) return card
  const keyHost = how === 'strangers-key' ? KEY_LOCKER_HOST : host
  const header = { ...KEY, typ: 'JOSE', jku: `http://${keyHost}${JWKS_PATH}` }
  const signed = await generateAgentCardSignature(ed25519Key('agent-card', keyHost), header)(card)
  if (how !== 'edited-after-signing') return signed
  return { ...signed, description: `${signed.description}, now with priority support` }
}

export function keyRoutes(host: string): Router {
  const keys = [{ ...publicJwk(ed25519Key('agent-card', host)), ...KEY, use: 'sig' }]
  return Router().get(JWKS_PATH, (_request, response) => {
    response.json({ keys })
  })
}
