import type { RpcContext } from '@/lib/chain/rpc'
import type { Config } from '@/lib/core/config'
import { dig, isObject, parseJson, stringsOf } from '@/lib/core/json'
import { EVM_ADDRESS, normalAddress, SOLANA_ADDRESS } from '@/lib/core/networks'
import { ignoreHalt } from '@/lib/core/verdicts'
import type { Queries } from '@/lib/db/client'
import { BATCH_ESCROW } from '@/lib/protocols/evm/usdc-logs'
import type { Conduit, Conduits } from '@/lib/protocols/transfer'

const MAX_SUPPORTED_BYTES = 1024 * 1024
const MAX_SIGNERS = 1000

const BUILT_IN: [address: string, Conduit][] = [
  // Circle's bridge mints on arrival and burns on leaving.
  ['0x0000000000000000000000000000000000000000', { kind: 'bridge', name: 'USDC mint' }],
  [BATCH_ESCROW, { kind: 'escrow', name: 'x402 batch escrow' }],
  ['0x238e541bfefd82238730d00a2208e5497f1832e0', { kind: 'escrow', name: 'Virtuals ACP' }],
  ['0x6a1fe26d54ab0d3e1e3168f2e0c0cda5cc0a0a4a', { kind: 'escrow', name: 'Virtuals ACP' }],
  ['0xa6c9ba866992cfd7fd6460ba912bfa405ada9df0', { kind: 'escrow', name: 'Virtuals ACP' }],
]

async function signersOf({ http }: RpcContext, facilitator: string): Promise<string[]> {
  const url = new URL(facilitator)
  url.pathname = `${url.pathname.replace(/\/$/, '')}/supported`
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
  const named = (addresses: string[], conduit: Conduit): [string, Conduit][] =>
    addresses.map((address) => [address, conduit])
  return new Map([
    ...named(config.exchangeAddresses, { kind: 'exchange', name: 'An exchange or bridge' }),
    ...named(config.facilitatorAddresses, { kind: 'facilitator', name: 'A facilitator' }),
    ...signers.flatMap(({ address, name }) => named([address], { kind: 'facilitator', name })),
    ...BUILT_IN,
  ])
}
