import { BATCH_ESCROW } from '@/lib/protocols/evm/usdc-logs'
import type { Conduit } from '@/lib/protocols/transfer'

export type NamedAddresses = Conduit & { addresses: string[] }

/** The few that most money passes through, in lower case on Base. Others are found by how they act. */
export const KNOWN_CONDUITS: NamedAddresses[] = [
  // Circle's bridge mints on arrival and burns on leaving.
  { kind: 'bridge', name: 'USDC mint', addresses: ['0x0000000000000000000000000000000000000000'] },
  { kind: 'bridge', name: 'Across', addresses: ['0x09aea4b2242abc8bb4bb78d537a67a245a7bec64'] },
  { kind: 'bridge', name: 'Relay', addresses: ['0xf70da97812cb96acdf810712aa562db8dfa3dbef'] },
  { kind: 'escrow', name: 'x402 batch escrow', addresses: [BATCH_ESCROW] },
  {
    kind: 'escrow',
    name: 'Virtuals ACP',
    addresses: [
      '0x238e541bfefd82238730d00a2208e5497f1832e0',
      '0x6a1fe26d54ab0d3e1e3168f2e0c0cda5cc0a0a4a',
      '0xa6c9ba866992cfd7fd6460ba912bfa405ada9df0',
    ],
  },
  {
    kind: 'exchange',
    // Public labels agree that these are exchanges' hot wallets, but not always on whose.
    name: 'An exchange',
    addresses: [
      '0x20fe51a9229eef2cf8ad9e89d91cab9312cf3b7a',
      '0x3304e22ddaa22bcdc5fca2269b418046ae7b566a',
      '0x40ebc1ac8d4fedd2e144b75fe9c0420be82750c6',
      '2AQdpHJ2JpcEgPiATUXjQxA8QmafFegfQwSLWSprPicm',
      '2ojv9BAiHUrvsm9gxDe7fJSzbNZSJcxZvf8dqmWGHG8S',
      '5tzFkiKscXHK5ZXCGbXZxdw7gTjjD1mBwuoFbhUvuAi9',
      '9WzDXwBbmkg8ZTbNMqUxvQRAyrZzDsGYdLVL9zYtAWWM',
      'GJRs4FwHtemZ5ZE9x3FNvJ8TMwitKTh21yxdRPqn7npE',
      'H8sMJSCQxfKiFTCfDR3DUMLPwcRbM61LGFJ8N4dK3WjS',
    ],
  },
]
