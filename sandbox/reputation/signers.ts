import bs58 from 'bs58'
import { Router } from 'express'
import { ed25519Signer, type Signer, walletSigner } from '@/client'
import { keyRoutes } from '../a2a/signing'
import { evmAccount } from '../keys'
import { remembered } from '../remembered'
import { seededBytes } from '../seeded'
import { AUDITOR, CANARY, GATEWAY, type Party, RED_TEAM } from './cast'

const ED25519_MULTICODEC = Buffer.from([0xed, 0x01])

/** A host has one Ed25519 key, which also signs its agent card if it signs one. */
const hostSigner = remembered((host): Signer => ed25519Signer(seededBytes('agent-card', host)))

export function signerOf({ host, keyAt }: Party): Signer {
  return keyAt === 'erc8004' ? walletSigner(evmAccount(host)) : hostSigner(host)
}

export function reporterSigner(reporter: string): Signer {
  return hostSigner(new URL(reporter).hostname)
}

/** For the bureau's operator to list. */
export function reporters(): { id: string; key: string }[] {
  return [GATEWAY, CANARY, RED_TEAM, AUDITOR].map((id) => ({ id, key: reporterSigner(id).key }))
}

function didDocument(host: string): object {
  const id = `did:web:${host}`
  const key = Buffer.concat([ED25519_MULTICODEC, Buffer.from(hostSigner(host).key, 'base64')])
  const method = {
    id: `${id}#key`,
    type: 'Multikey',
    controller: id,
    publicKeyMultibase: `z${bs58.encode(key)}`,
  }
  return {
    '@context': ['https://www.w3.org/ns/did/v1', 'https://w3id.org/security/multikey/v1'],
    id,
    verificationMethod: [method],
    assertionMethod: [method.id],
  }
}

/** The file in which a host vouches for its key. */
export function keyDocument({ host, keyAt }: Party): Router {
  switch (keyAt) {
    case 'jwks':
      return keyRoutes(host)
    case 'did':
      return Router().get('/.well-known/did.json', (_request, response) => {
        response.json(didDocument(host))
      })
    case 'mcp-registry-auth':
      return Router().get('/.well-known/mcp-registry-auth', (_request, response) => {
        response.type('text').send(`v=MCPv1; k=ed25519; p=${hostSigner(host).key}`)
      })
    case 'erc8004':
      return Router()
  }
}
