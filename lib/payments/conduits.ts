import type { RpcContext } from '@/lib/chain/rpc'
import type { Config } from '@/lib/core/config'
import { dig, isObject, parseJson, stringsOf } from '@/lib/core/json'
import { EVM_ADDRESS, normalAddress, SOLANA_ADDRESS } from '@/lib/core/networks'
import { ignoreHalt } from '@/lib/core/verdicts'
import type { Queries } from '@/lib/db/client'
import { urlUnder } from '@/lib/protocols/addresses'
import type { Conduits } from '@/lib/protocols/transfer'
import { KNOWN_CONDUITS, type NamedAddresses } from './known-conduits'

const MAX_SUPPORTED_BYTES = 1024 * 1024
const MAX_SIGNERS = 1000

async function signersOf({ http }: RpcContext, facilitator: string): Promise<string[]> {
  const url = urlUnder(facilitator, '/supported')
  const reply = await http.send({ url, headers: { accept: 'application/json' }, trustedOrigin: url.origin })
  const signers = dig(parseJson(await reply.text(MAX_SUPPORTED_BYTES)), 'signers')
  return (reply.ok && isObject(signers) ? Object.values(signers).flatMap(stringsOf) : [])
    .filter((address) => EVM_ADDRESS.test(address) || SOLANA_ADDRESS.test(address))
    .slice(0, MAX_SIGNERS)
    .map(normalAddress)
}

/** Asks the operator's facilitators which addresses they settle from. One that will not say loses only its label. */
export async function learnFacilitators(context: RpcContext & { db: Queries }): Promise<void> {
  for (const url of context.config.bazaarUrls) {
    const signers = (await signersOf(context, url).catch(ignoreHalt)) ?? []
    const data = signers.map((address) => ({ address, name: new URL(url).host }))
    await context.db.facilitatorSigner.createMany({ data, skipDuplicates: true })
  }
}

export async function loadConduits(db: Queries, config: Config): Promise<Conduits> {
  const signers = await db.facilitatorSigner.findMany()
  const named: NamedAddresses[] = [
    { kind: 'exchange', name: 'An exchange or bridge', addresses: config.exchangeAddresses },
    { kind: 'facilitator', name: 'A facilitator', addresses: config.facilitatorAddresses },
    ...signers.map(({ address, name }) => ({ kind: 'facilitator' as const, name, addresses: [address] })),
    ...KNOWN_CONDUITS,
  ]
  return new Map(named.flatMap(({ addresses, ...conduit }) => addresses.map((address) => [address, conduit])))
}
