import { authorizationTypes } from '@x402/evm'
import { maxUint256, pad, parseEventLogs, parseSignature, toHex, zeroAddress, zeroHash } from 'viem'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { evmAccount, evmAddress } from '../keys'
import { startChain } from './anvil'
import * as contracts from './contracts'
import { signAsSmartWallet, smartWalletAddress, smartWalletDeployment } from './smart-wallet'

const [alice, bob, carol] = ['alice', 'bob', 'carol'].map(evmAddress)
const usdc = { address: contracts.USDC[8453], abi: contracts.usdcAbi }
const identities = { address: contracts.IDENTITY_REGISTRY, abi: contracts.identityRegistryAbi }
const reputation = { address: contracts.REPUTATION_REGISTRY, abi: contracts.reputationRegistryAbi }

let chain = null
beforeAll(async () => {
  chain = await startChain({ chainId: 8453 })
  for (const address of [alice, bob, carol]) await chain.client.setBalance({ address, value: 10n ** 18n })
})
afterAll(() => chain.close())

const read = (contract, functionName, ...args) =>
  chain.client.readContract({ ...contract, functionName, args })

/** The events of a call, which throws if it would revert. */
async function send(account, contract, functionName, ...args) {
  const { request } = await chain.client.simulateContract({ ...contract, account, functionName, args })
  const { logs } = await chain.client.writeContractSync(request)
  return parseEventLogs({ abi: contract.abi, logs })
}
const namesOf = (events) => events.map(({ eventName }) => eventName)
const register = async (owner) => (await send(owner, identities, 'register', 'ipfs://file'))[0].args.tokenId

describe('USDC', () => {
  async function authorize(signer, nonce, validBefore = maxUint256) {
    const message = { from: alice, to: bob, value: 5n, validAfter: 0n, validBefore, nonce: pad(toHex(nonce)) }
    const signature = await evmAccount(signer).signTypedData({
      domain: { name: 'USD Coin', version: '2', chainId: 8453, verifyingContract: usdc.address },
      types: authorizationTypes,
      primaryType: 'TransferWithAuthorization',
      message,
    })
    return [...Object.values(message), signature]
  }
  const submit = (args) => send(carol, usdc, 'transferWithAuthorization', ...args)

  it('takes an authorization once, in either form, and logs it directly before the transfer', async () => {
    await send(carol, usdc, 'mint', alice, 10n)
    const [packed, split] = [await authorize('alice', 1), await authorize('alice', 2)]
    const { v, r, s } = parseSignature(split.pop())
    for (const args of [packed, [...split, Number(v), r, s]]) {
      expect(namesOf(await submit(args))).toEqual(['AuthorizationUsed', 'Transfer'])
      await expect(submit(args)).rejects.toThrow('authorization is used or canceled')
    }
    expect(await read(usdc, 'balanceOf', bob)).toBe(10n)
    await expect(submit(await authorize('alice', 3))).rejects.toThrow('transfer amount exceeds balance')
  })

  it("refuses a stranger's signature and an expired one", async () => {
    await expect(submit(await authorize('bob', 4))).rejects.toThrow('invalid signature')
    await expect(submit(await authorize('alice', 4, 1n))).rejects.toThrow('authorization is expired')
  })
})

describe('the identity registry', () => {
  it('counts from 0 in the deployed slot, and has no totalSupply', async () => {
    const events = await send(alice, identities, 'register', 'ipfs://file')
    expect(namesOf(events)).toEqual(['Transfer', 'MetadataUpdate', 'Registered', 'MetadataSet'])
    expect(events[2].args).toEqual({ agentId: 0n, agentURI: 'ipfs://file', owner: alice })
    await send(bob, identities, 'register')
    expect(await read(identities, 'tokenURI', 1n)).toBe('')

    const slot = '0xa040f782729de4970518741823ec1276cbcd41a0c7493f62d173341566a04e00'
    expect(BigInt(await chain.client.getStorageAt({ address: identities.address, slot }))).toBe(2n)
    await expect(chain.client.call({ to: identities.address, data: '0x18160ddd' })).rejects.toThrow('revert')
    const missing = await read(identities, 'ownerOf', 2n).catch((error) => error)
    expect(missing.cause.raw).toMatch(/^0x7e273289/)
  })

  it("changes a wallet only with that wallet's signature, and empties it on transfer", async () => {
    const agentId = await register(alice)
    expect(await read(identities, 'getAgentWallet', agentId)).toBe(alice)
    const deadline = (await chain.client.getBlock()).timestamp + 200n
    const fields = { agentId: 'uint256', newWallet: 'address', owner: 'address', deadline: 'uint256' }
    const consent = {
      domain: {
        name: 'ERC8004IdentityRegistry',
        version: '1',
        chainId: 8453,
        verifyingContract: identities.address,
      },
      types: { AgentWalletSet: Object.entries(fields).map(([name, type]) => ({ name, type })) },
      primaryType: 'AgentWalletSet',
      message: { agentId, newWallet: bob, owner: alice, deadline },
    }
    const setBy = async (signer) =>
      send(
        alice,
        identities,
        'setAgentWallet',
        agentId,
        bob,
        deadline,
        await evmAccount(signer).signTypedData(consent),
      )
    await expect(setBy('alice')).rejects.toThrow('invalid wallet sig')
    await expect(send(alice, identities, 'setMetadata', agentId, 'agentWallet', bob)).rejects.toThrow(
      'reserved key',
    )
    await setBy('bob')
    expect(await read(identities, 'getAgentWallet', agentId)).toBe(bob)

    const transfer = await send(alice, identities, 'transferFrom', alice, carol, agentId)
    expect(namesOf(transfer)).toEqual(['MetadataSet', 'Transfer'])
    expect(await read(identities, 'getAgentWallet', agentId)).toBe(zeroAddress)
    await expect(send(alice, identities, 'setAgentURI', agentId, 'x')).rejects.toThrow('Not authorized')
  })
})

describe('the reputation registry', () => {
  it('numbers feedback from 1 for each client, filters it, and bars the owner', async () => {
    const agentId = await register(alice)
    const give = (client, value, tag) =>
      send(client, reputation, 'giveFeedback', agentId, value, 0, tag, '', '', '', zeroHash)
    await expect(give(alice, 100n, 'starred')).rejects.toThrow('Self-feedback not allowed')
    await give(bob, 90n, 'starred')
    await give(carol, -3n, 'starred')
    await give(bob, 120n, 'responseTime')
    await send(carol, reputation, 'revokeFeedback', agentId, 1n)
    await expect(send(carol, reputation, 'revokeFeedback', agentId, 1n)).rejects.toThrow('Already revoked')

    const all = async (tag, revokedToo) =>
      (await read(reputation, 'readAllFeedback', agentId, [], tag, '', revokedToo)).slice(0, 3)
    expect(await all('', true)).toEqual([
      [bob, bob, carol],
      [1n, 2n, 1n],
      [90n, 120n, -3n],
    ])
    expect(await all('starred', false)).toEqual([[bob], [1n], [90n]])
    expect(await read(reputation, 'readFeedback', agentId, carol, 1n)).toEqual([-3n, 0, 'starred', '', true])
    expect(await read(reputation, 'getClients', agentId)).toEqual([bob, carol])
  })
})

it('a smart wallet signs before and after it is deployed, and only by its present owner', async () => {
  const wallet = { address: smartWalletAddress('alice'), abi: contracts.smartWalletAbi }
  const message = 'I hold this wallet'
  const holds = async (signature) =>
    chain.client.verifyMessage({ address: wallet.address, message, signature: await signature })
  expect(await holds(signAsSmartWallet('alice', message))).toBe(true)
  expect(await holds(signAsSmartWallet('bob', message))).toBe(false)

  await chain.client.sendTransactionSync({ account: carol, ...smartWalletDeployment('alice') })
  expect(await holds(signAsSmartWallet('alice', message))).toBe(true)
  await expect(send(bob, wallet, 'setOwner', bob)).rejects.toThrow('Not the owner')

  await send(alice, wallet, 'setOwner', bob)
  expect(await holds(signAsSmartWallet('alice', message))).toBe(false)
  expect(await holds(evmAccount('bob').signMessage({ message }))).toBe(true)
})
