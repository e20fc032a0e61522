import { dig, isObject, type JsonObject, stringsOf } from '@/lib/core/json'
import { cleanText } from '@/lib/core/text'
import type { RpcAnswer } from '../json-rpc'
import { CAPABILITY_LIMITS, type Capability } from '../observation'

/** The revision that opens with `server/discover` and keeps no session. */
export const STATELESS_VERSION = '2026-07-28'
/** The revisions that open with `initialize`, newest first. */
const HANDSHAKE_VERSIONS = ['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05'] as const

const CLIENT_INFO = { name: 'AssayBot', version: '1.0' }
const META = 'io.modelcontextprotocol/'
// Header mismatch, missing client capability, unsupported version: only a 2026 server sends these.
const STATELESS_ERRORS = [-32020, -32021, -32022]

export interface ServerIdentity {
  protocolVersion: string
  serverName: string | null
  hasTools: boolean
  /** What it tells a model of how to use it. */
  instructions?: string
}

export function statelessParams(params: JsonObject = {}): JsonObject {
  const _meta = {
    [`${META}protocolVersion`]: STATELESS_VERSION,
    [`${META}clientCapabilities`]: {},
    [`${META}clientInfo`]: CLIENT_INFO,
  }
  return { ...params, _meta }
}

/** The newest revision that the server said it has, or else the newest that we have. */
export function versionToOffer(supported: string[]): string {
  return HANDSHAKE_VERSIONS.find((version) => supported.includes(version)) ?? HANDSHAKE_VERSIONS[0]
}

export function initializeParams(supported: string[]): JsonObject {
  return { protocolVersion: versionToOffer(supported), capabilities: {}, clientInfo: CLIENT_INFO }
}

/** The revisions that a refusal names in place of the one that we offered. */
export function versionsNamedIn(answer: RpcAnswer | null): string[] {
  return stringsOf(dig(answer, 'error', 'data', 'supported'))
}

function identityOf(
  protocolVersion: string,
  { capabilities, instructions }: JsonObject,
  serverInfo: unknown,
): ServerIdentity | null {
  if (!isObject(capabilities)) return null
  return {
    protocolVersion,
    serverName: cleanText(dig(serverInfo, 'name'), 200) || null,
    hasTools: Boolean(capabilities.tools),
    instructions: typeof instructions === 'string' ? instructions : undefined,
  }
}

export interface Discovery {
  identity: ServerIdentity | null
  supported: string[]
  /** The server knows the 2026 revision, even if it will not serve us with it. */
  isRecognised: boolean
}

export function readDiscovery(answer: RpcAnswer | null): Discovery {
  if (answer === null) return { identity: null, supported: [], isRecognised: false }
  if ('error' in answer) {
    return {
      identity: null,
      supported: versionsNamedIn(answer),
      isRecognised: STATELESS_ERRORS.includes(answer.error.code),
    }
  }
  const { result } = answer
  const supported = stringsOf(result.supportedVersions)
  const identity = identityOf(
    STATELESS_VERSION,
    result,
    dig(result, '_meta', `${META}serverInfo`) ?? result.serverInfo,
  )
  return {
    identity: supported.includes(STATELESS_VERSION) ? identity : null,
    supported,
    isRecognised: identity !== null && supported.length > 0,
  }
}

export function readInitialization(answer: RpcAnswer | null): ServerIdentity | null {
  if (answer === null || 'error' in answer) return null
  const { protocolVersion, serverInfo } = answer.result
  const isRevision = typeof protocolVersion === 'string' && /^\d{4}-\d\d-\d\d$/.test(protocolVersion)
  return isRevision ? identityOf(protocolVersion, answer.result, serverInfo) : null
}

export interface ToolPage {
  /** By exact name, since two long names can look alike once shortened. */
  tools: Map<string, Capability>
  /** As served, the malformed ones too, since a client may still hand them to a model. */
  served: unknown[]
  hasBadTool: boolean
  /** An empty string is a real cursor. */
  nextCursor: string | null
}

export function readToolPage(answer: RpcAnswer | null): ToolPage | null {
  if (answer === null || 'error' in answer || !Array.isArray(answer.result.tools)) return null
  const { nextCursor } = answer.result
  const page: ToolPage = {
    tools: new Map(),
    served: answer.result.tools,
    hasBadTool: false,
    nextCursor: typeof nextCursor === 'string' ? nextCursor : null,
  }
  for (const tool of page.served) {
    if (isObject(tool) && typeof tool.name === 'string' && tool.name !== '' && isObject(tool.inputSchema)) {
      page.tools.set(tool.name, {
        name: cleanText(tool.name, CAPABILITY_LIMITS.nameLength),
        description: cleanText(tool.description, CAPABILITY_LIMITS.descriptionLength),
      })
    } else {
      page.hasBadTool = true
    }
  }
  return page
}
