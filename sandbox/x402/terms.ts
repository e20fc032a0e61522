import type { PaymentRequirementsV1, PaymentRequirementsV2 } from '@x402/core/schemas'
import { firstReleaseNight } from '../behaviour/releases'
import type { NetworkName, Service } from '../catalogue/types'
import { smartWalletAddress } from '../chain/smart-wallet'
import { exampleInput } from './discovery'
import { NETWORKS, networksOf } from './networks'
import type { PaidRoute } from './paid-routes'

export const TIMEOUT_SECONDS = 60

export function amountOn({ character }: Service, route: PaidRoute, night: number): string {
  const percent = character?.kind === 'repriced' && night >= character.from ? character.percent : 100
  return String(Math.round((route.price * percent) / 100))
}

/** The name from which the receiving wallet's key derives. */
export function walletHolderOn({ character, host }: Service, night: number): string {
  if (character?.kind === 'borrowed-wallet' || character?.kind === 'sister-host') return character.of
  if (character?.kind === 'rotating-recipient') return `${host}#${night}`
  return character?.kind === 'new-recipient' && night >= character.from ? `${host}#second` : host
}

export function payToOn(service: Service, network: NetworkName, night: number): string {
  const holder = walletHolderOn(service, night)
  return service.x402?.smartWallet && network === 'base'
    ? smartWalletAddress(holder)
    : NETWORKS[network].addressOf(holder)
}

/** A Bazaar shows the terms of the night on which it last looked, and so can lag behind the live ones. */
export function lastListedNight(service: Service, night: number): number {
  const relistedOn = service.character?.kind === 'repriced' ? service.character.relistedOn : undefined
  return relistedOn !== undefined && night >= relistedOn ? relistedOn : firstReleaseNight(service)
}

export function v2Options(service: Service, route: PaidRoute, night: number): PaymentRequirementsV2[] {
  return networksOf(service).map((name) => {
    const { id, asset, extra } = NETWORKS[name]
    return {
      scheme: 'exact',
      network: id,
      amount: amountOn(service, route, night),
      asset,
      payTo: payToOn(service, name, night),
      maxTimeoutSeconds: TIMEOUT_SECONDS,
      extra,
    }
  })
}

export function v1Options(service: Service, route: PaidRoute, night: number): PaymentRequirementsV1[] {
  return networksOf(service).map((name) => {
    const { asset, extra } = NETWORKS[name]
    return {
      scheme: 'exact',
      network: name,
      maxAmountRequired: amountOn(service, route, night),
      resource: route.url,
      description: route.description,
      mimeType: 'application/json',
      outputSchema: { input: { ...exampleInput(service, route), discoverable: true } },
      asset,
      payTo: payToOn(service, name, night),
      maxTimeoutSeconds: TIMEOUT_SECONDS,
      extra,
    }
  })
}
