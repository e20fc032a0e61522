import { getDomain } from 'tldts'
import { Refusal } from '@/lib/core/errors'
import { isProvenAt } from '@/lib/ingest/erc8004/proven'
import { readProbeUrl } from '@/lib/protocols/addresses'
import { documentFor } from '@/lib/protocols/reputation/key-documents'
import { isWallet, normalKey } from '@/lib/protocols/reputation/keys'
import { isTenant } from '@/lib/protocols/service-id'
import type { Bureau } from './bureau'
import { lookUpKeys } from './key-lookups'
import type { Reading } from './published-keys'

/** Why nothing that is served at this id could speak for it. */
function obstacleTo(serviceId: string, { config }: Bureau): string | null {
  if (isTenant(serviceId)) return 'is a tenant of a shared host, whose files cannot speak for a tenant'
  const hostname = URL.parse(`https://${serviceId}`)?.hostname
  if (hostname && /^[\d.]+$/.test(hostname)) return 'is an IP address, which anchors no identity'
  if (hostname !== serviceId) return 'is not a valid host name'
  if (getDomain(serviceId, { allowPrivateDomains: true }) === null)
    return 'is a public suffix or no domain at all, so nobody owns it'
  const url = readProbeUrl(`https://${serviceId}`, config.mode)
  if (url !== 'private_host') return typeof url === 'string' ? 'is not a valid host name' : null
  return config.mode === 'sandbox'
    ? 'is outside the sandbox, whose hosts end in .test'
    : 'is not a public host'
}

async function findIdentity({ db, now }: Bureau, host: string, wallet: string): Promise<string | undefined> {
  const [identity] = await db.$queryRaw<{ source: string }[]>`
    SELECT 'erc8004:' || network || ':' || agent_id AS source
    FROM identity_claims JOIN identities USING (network, agent_id)
    WHERE service_id = ${host} AND ${isProvenAt(now())} AND ${wallet} IN (lower(owner), lower(wallet))
    ORDER BY network, agent_id LIMIT 1`
  return identity?.source
}

function unbound(host: string, key: string, readings: Reading[]): Refusal {
  const { path, json } = documentFor(host, key)
  const looked = readings.map(({ url, problem }) => ({
    source: url,
    found: problem ?? 'Does not list this key',
  }))
  if (isWallet(key))
    looked.push({ source: 'ERC-8004', found: 'No proven identity of this host has this wallet' })
  const findings = looked.map(({ source, found }) => `${source}: ${found}.`).join(' ')
  const members = { looked_at: looked, publish: { path, json } }
  if (!readings.some(({ isAnswer }) => isAnswer)) {
    const message = `${host} could not be reached, so its keys are unknown. ${findings} Try again when it answers.`
    return new Refusal(403, 'host_unreachable', message, members)
  }
  const advice = `Publish it at ${path}, such as ${JSON.stringify(json)}`
  return new Refusal(
    403,
    'unbound_key',
    `${host} does not vouch for this key. ${findings} ${advice}`,
    members,
  )
}

/**
 * Where a service's own host vouches for a key. A payTo that it quotes is not enough, since one platform's wallet
 * serves many hosts. This may fetch, so check the signature first, and never call it while the ledger is held.
 */
export async function requireBoundKey(
  bureau: Bureau,
  serviceId: string,
  key: string,
): Promise<{ source: string }> {
  const obstacle = obstacleTo(serviceId, bureau)
  if (obstacle)
    throw new Refusal(
      403,
      'no_own_host',
      `${serviceId} ${obstacle}. A key can be bound only to a host under a domain of your own.`,
    )
  const normal = normalKey(key)
  if (!normal) throw new Refusal(422, 'invalid_input', 'The key is neither Ed25519 nor an EVM address.')

  const identity = isWallet(normal) && (await findIdentity(bureau, serviceId, normal))
  if (identity) return { source: identity }
  const readings = await lookUpKeys(bureau, serviceId, normal)
  const vouching = readings.find(({ keys }) => keys.includes(normal))
  if (!vouching) throw unbound(serviceId, normal, readings)
  return { source: vouching.url }
}
