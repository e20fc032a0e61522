import { idOf } from '../catalogue/addresses'
import type { Service } from '../catalogue/types'
import { seededFraction, seededInteger } from '../seeded'

export interface Release {
  version: string
  /** Negative before the simulation began. */
  night: number
}

/** Oldest first. */
export function releasesBy(service: Service, night: number): Release[] {
  return releaseNights(service)
    .filter((released) => released <= night)
    .map((released, index) => ({ version: versionAt(service, index), night: released }))
}

export function versionOn(service: Service, night: number): string {
  return releasesBy(service, night).at(-1)?.version ?? versionAt(service, 0)
}

export function firstReleaseNight(service: Service): number {
  return service.launchesOn ?? -seededInteger(40, 400, idOf(service), 'first-release')
}

function versionAt(service: Service, index: number): string {
  return `${seededInteger(0, 2, idOf(service), 'major')}.${index + 1}.0`
}

function releaseNights(service: Service): number[] {
  const id = idOf(service)
  const { character } = service
  const first = firstReleaseNight(service)
  if (character?.kind === 'changing-tools') {
    const changes = [...Object.values(character.added), ...Object.values(character.removed ?? {})]
    return [first, ...new Set(changes.sort((a, b) => a - b))]
  }
  const maintained = !character && service.launchesOn === undefined && service.delistedOn === undefined
  if (!maintained || seededFraction(id, 'maintained') < 0.5) return [first]
  return [first, -seededInteger(1, 39, id, 'second-release'), seededInteger(1, 90, id, 'third-release')]
}
