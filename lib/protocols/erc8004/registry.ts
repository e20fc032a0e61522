import {
  type AbiFunction,
  type AbiParameter,
  type DecodeAbiParametersReturnType,
  decodeAbiParameters,
  encodeAbiParameters,
  type Hex,
  parseAbiItem,
  toFunctionSelector,
} from 'viem'

// The same on every chain.
export const IDENTITY_REGISTRY = '0x8004a169fb4a3325136eb29fa0ceb6d2e539a432'
export const REPUTATION_REGISTRY = '0x8004baa17c55a88189ae136b182e5fda19de9b63'

/** How `ownerOf` reverts for an id that was never given out. No other failure means that. */
export const NO_SUCH_AGENT = toFunctionSelector('ERC721NonexistentToken(uint256)')

/** A call to a contract, and how to read what it returns. */
export interface Call<Result> {
  target: Hex
  data: Hex
  decode(returned: Hex): Result
}

type Caller<Item extends AbiFunction> = (
  ...args: DecodeAbiParametersReturnType<Item['inputs']>
) => Call<DecodeAbiParametersReturnType<Item['outputs']>>

/** viem's own encoder hashes the signature on every call, and a night makes a million. */
function caller<const Item extends AbiFunction>(target: Hex, item: Item): Caller<Item> {
  const selector = toFunctionSelector(item)
  const inputs: readonly AbiParameter[] = item.inputs
  return (...args) => ({
    target,
    data: `${selector}${encodeAbiParameters(inputs, args).slice(2)}`,
    decode: (returned) => decodeAbiParameters<Item['outputs']>(item.outputs, returned),
  })
}

export const ownerOf = caller(IDENTITY_REGISTRY, parseAbiItem('function ownerOf(uint256) returns (address)'))

export const tokenUri = caller(IDENTITY_REGISTRY, parseAbiItem('function tokenURI(uint256) returns (string)'))

export const agentWallet = caller(
  IDENTITY_REGISTRY,
  parseAbiItem('function getAgentWallet(uint256) returns (address)'),
)

export const clientsOf = caller(
  REPUTATION_REGISTRY,
  parseAbiItem('function getClients(uint256) returns (address[])'),
)

export const lastIndexOf = caller(
  REPUTATION_REGISTRY,
  parseAbiItem('function getLastIndex(uint256, address) returns (uint64)'),
)

/** Gives the value, its decimals, both tags, and whether it was revoked. */
export const feedbackAt = caller(
  REPUTATION_REGISTRY,
  parseAbiItem(
    'function readFeedback(uint256, address, uint64) returns (int128, uint8, string, string, bool)',
  ),
)
