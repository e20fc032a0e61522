import { Halt, ignoreHalt } from '@/lib/core/verdicts'
import {
  type Discovery,
  initializeParams,
  readDiscovery,
  readInitialization,
  type ServerIdentity,
  STATELESS_VERSION,
  versionsNamedIn,
  versionToOffer,
} from '@/lib/protocols/mcp/messages'
import { haltFor, isGate } from '../refusals'
import { RobotsHalt } from '../robots'
import { TIMEOUTS_PER_PROBE, type Visit } from '../visit'
import type { CallResult, Channel } from './channel'
import { describeGate } from './gate'
import { type HttpChannel, isEventStream } from './http-channel'
import { SseChannel } from './sse-channel'

export interface Connection {
  channel: Channel
  identity: ServerIdentity
}

interface DiscoveryAttempt extends Discovery {
  /** The status, or how the request was dropped. */
  outcome: number | Halt
}

/** Older servers refuse `server/discover` in every way imaginable, hanging up and hanging included. */
async function discover(channel: HttpChannel): Promise<DiscoveryAttempt> {
  channel.version = STATELESS_VERSION
  try {
    const { status, answer } = await channel.call('server/discover')
    return { ...readDiscovery(answer), outcome: status }
  } catch (error) {
    const isDropped = error instanceof Halt && ['timeout', 'connection'].includes(error.reason)
    if (isDropped && !(error instanceof RobotsHalt)) return { ...readDiscovery(null), outcome: error }
    throw error
  }
}

/** The handshake of the revisions before 2026. Gives the HTTP status when the answer was not MCP's. */
export async function initialize(
  channel: HttpChannel,
  supported: string[],
): Promise<ServerIdentity | number> {
  const offer = async (versions: string[]): Promise<CallResult> => {
    await channel.close()
    channel.version = null
    return channel.call('initialize', initializeParams(versions))
  }
  let result = await offer(supported)
  // Most servers answer with an older revision. Some refuse ours and name theirs.
  const named = versionsNamedIn(result.answer)
  if (named.length > 0 && versionToOffer(named) !== versionToOffer(supported)) result = await offer(named)
  const identity = readInitialization(result.answer)
  channel.version = identity?.protocolVersion ?? null
  return identity ?? result.status
}

async function openOldTransport(visit: Visit, url: URL): Promise<Connection | null> {
  // Some servers hold back the headers until their first event.
  const timeoutMs = visit.outbound.timeoutMs * TIMEOUTS_PER_PROBE
  const stream = await visit.send({ url, headers: { accept: 'text/event-stream' }, timeoutMs })
  if (!stream.ok || !isEventStream(stream)) {
    await stream.skim()
    if (isGate(stream.status)) throw await describeGate(visit, stream.status)
    if (stream.status < 500) return null
    visit.decide()
    throw haltFor(stream.status)
  }
  visit.decide()
  const channel = new SseChannel(visit, stream)
  await channel.awaitInbox()
  const { status, answer } = await channel.call('initialize', initializeParams(['2024-11-05']))
  const identity = readInitialization(answer)
  if (identity) return { channel, identity }
  if (status >= 300) visit.decide()
  throw haltFor(status)
}

/** Opens with whichever revision and transport the server speaks, newest first. */
export async function open(visit: Visit, channel: HttpChannel, url: URL): Promise<Connection> {
  const discovery = await discover(channel)
  const discoveryExchange = visit.latest
  if (discovery.identity) {
    visit.decide()
    return { channel, identity: discovery.identity }
  }

  const outcome = await initialize(channel, discovery.supported)
  if (typeof outcome === 'number' && isGate(outcome)) throw await describeGate(visit, outcome)
  visit.decide()
  if (typeof outcome !== 'number') return greet({ channel, identity: outcome })

  if (discovery.isRecognised && outcome < 500) throw new Halt('unsupported_client', `HTTP ${outcome}`)
  const mayBeOld = [400, 404, 405].includes(outcome) || channel.sawOldTransport
  const connection = mayBeOld ? await openOldTransport(visit, url) : null
  if (connection) return greet(connection)

  // A 2026-only server refuses the handshake as a matter of course. Its answer to discovery says more.
  const first = discovery.outcome
  if (outcome >= 500 || (typeof first === 'number' && first < 500 && !isGate(first))) throw haltFor(outcome)
  visit.latest = discoveryExchange
  visit.decide()
  if (typeof first !== 'number') throw first
  throw isGate(first) ? await describeGate(visit, first) : haltFor(first)
}

/** Ends the handshake. The server has already shown that it speaks MCP, so a failure here is no verdict. */
export async function greet(connection: Connection): Promise<Connection> {
  await connection.channel.notify('notifications/initialized').catch(ignoreHalt)
  return connection
}
