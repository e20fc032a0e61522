import type { Service } from '../catalogue/types'

export function hasLaunched(service: Service, night: number): boolean {
  return night >= (service.launchesOn ?? 0)
}

export function isDelisted(service: Service, night: number): boolean {
  return night >= (service.delistedOn ?? Infinity)
}

export function isListed(service: Service, night: number): boolean {
  return !service.unlisted && hasLaunched(service, night) && !isDelisted(service, night)
}
