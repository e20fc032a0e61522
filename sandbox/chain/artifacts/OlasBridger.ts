// Written by `npm run contracts` from OlasBridger.sol.
export const sourceHash = 'ebe8da97484ca71f814bc59ed9139bf4de255d8df6dc23db76b41744c452effc'

export const abi = [
  {
    inputs: [
      { name: 'serviceId', type: 'uint256' },
      { name: 'agentId', type: 'uint256' },
    ],
    name: 'link',
    outputs: [],
    stateMutability: 'nonpayable',
    type: 'function',
  },
  {
    inputs: [{ name: '', type: 'uint256' }],
    name: 'mapServiceIdAgentIds',
    outputs: [{ name: '', type: 'uint256' }],
    stateMutability: 'view',
    type: 'function',
  },
] as const

export const bytecode =
  '0x608060405260033611600f575f80fd5b5f3560e01c806386cf48e71460565763e0e3e12714602b575f80fd5b3460525760203660031901126052576004355f525f602052602060405f2054604051908152f35b5f80fd5b3460525760403660031901126052576004355f525f60205260243560405f20555f80f3'
