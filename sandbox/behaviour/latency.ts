import { idOf } from '../catalogue/addresses'
import type { Service } from '../catalogue/types'
import { seededFraction } from '../seeded'

const FASTEST_MS = 15
const SLOWEST_MS = 450
const WOBBLE = 0.2
const SLOWING_MS_PER_NIGHT = 6

export function latencyMsOn(service: Service, night: number): number {
  const id = idOf(service)
  // Log-uniform from 18 to 180 ms: most are quick, which keeps a simulated night short.
  const typical = service.latencyMs ?? 18 * 10 ** seededFraction(id, 'latency')
  const decay = service.character?.kind === 'slowing' ? night * SLOWING_MS_PER_NIGHT : 0
  const wobble = 1 + WOBBLE * (2 * seededFraction(id, 'wobble', night) - 1)
  return Math.round(Math.min(SLOWEST_MS, Math.max(FASTEST_MS, (typical + decay) * wobble)))
}
