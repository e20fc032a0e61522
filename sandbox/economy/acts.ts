import { authorizationTypes } from '@x402/evm'
import { type Address, encodeFunctionData, type Hex, toHex } from 'viem'
import { serviceAt } from '../catalogue'
import type { Service } from '../catalogue/types'
import type { Call } from '../chain/chains'
import { BASE, USDC, usdcAbi } from '../chain/contracts'
import { evmAccount, evmAddress } from '../keys'
import { seededBytes } from '../seeded'
import { type PaidRoute, paidRoutesOf } from '../x402/paid-routes'

// Wallets go by the names that their keys derive from. A service's wallet is named after its host.

export interface Purchase {
  buyer: string
  service: Service
  route: PaidRoute
}

/** One transaction. A function is given its block's time, for a signature that expires. */
export type Act = Purchase | Call | ((time: number) => Promise<Call>)

/** Acts that follow one another within minutes. */
export type Scene = Act[]

/** In millionths of a USDC. */
export const DOLLAR = 1_000_000

/** The service's dearest route, or with a fraction from 0 to 1, any of them. */
export function buy(buyer: string, host: string, choice?: number): Purchase {
  const service = serviceAt(host)
  const routes = paidRoutesOf(service).toSorted((one, other) => other.price - one.price)
  const route = routes[Math.floor((choice ?? 0) * routes.length)]
  if (!route) throw new RangeError(`${host} sells nothing`)
  return { buyer, service, route }
}

export function mint(to: Address, amount: number): Call {
  return onUsdc(
    'minter',
    encodeFunctionData({ abi: usdcAbi, functionName: 'mint', args: [to, BigInt(amount)] }),
  )
}

/** Money from outside the economy, as over a bridge. */
export function endow(holder: string, amount: number): Call {
  return mint(evmAddress(holder), amount)
}

export function transfer(from: string, to: string, amount: number): Call {
  const args = [evmAddress(to), BigInt(amount)] as const
  return onUsdc(from, encodeFunctionData({ abi: usdcAbi, functionName: 'transfer', args }))
}

/** Looks on chain like an x402 payment, though no paywall asked for it. */
export function authorizeUnasked(from: string, to: string, amount: number): Act {
  return async (time) => {
    const message = {
      from: evmAddress(from),
      to: evmAddress(to),
      value: BigInt(amount),
      validAfter: 0n,
      validBefore: BigInt(time + 60),
      nonce: toHex(seededBytes('authorization', from, time)),
    }
    const signature = await evmAccount(from).signTypedData({
      domain: { name: 'USD Coin', version: '2', chainId: BASE, verifyingContract: USDC[BASE] },
      types: authorizationTypes,
      primaryType: 'TransferWithAuthorization',
      message,
    })
    const { value, validAfter, validBefore, nonce } = message
    const args = [message.from, message.to, value, validAfter, validBefore, nonce, signature] as const
    return onUsdc(from, encodeFunctionData({ abi: usdcAbi, functionName: 'transferWithAuthorization', args }))
  }
}

function onUsdc(from: string, data: Hex): Call {
  return { chainId: BASE, from, to: USDC[BASE], data }
}
