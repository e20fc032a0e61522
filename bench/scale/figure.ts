export type Unit = 'ms' | 's' | 'MB' | 'count' | 'per second'

export interface Figure {
  name: string
  unit: Unit
  value: number
  /** What the same run measured to compare it with. */
  baseline?: { name: string; value: number }
  /** Bounds on the value, and on its ratio to the baseline. */
  target?: { under?: number; times?: number }
}

/** Gives what makes a figure of the full size's result, beside the same of the tenth's. */
export function besideTenth<Result>(
  full: Result,
  tenth: Result,
): (name: string, unit: Unit, of: (result: Result) => number, target?: Figure['target']) => Figure {
  return (name, unit, of, target) => ({
    name,
    unit,
    value: of(full),
    baseline: { name: 'a tenth', value: of(tenth) },
    target,
  })
}

export interface Size {
  name: string
  services: number
  endpoints: number
  probes: number
  transfers: number
}

export const FULL: Size = {
  name: 'full size',
  services: 50_000,
  endpoints: 400_000,
  probes: 9_000_000,
  transfers: 10_000_000,
}

export function shareOf(divisor: number, name: string): Size {
  const { services, endpoints, probes, transfers } = FULL
  const part = (count: number): number => Math.round(count / divisor)
  return {
    name,
    services: part(services),
    endpoints: part(endpoints),
    probes: part(probes),
    transfers: part(transfers),
  }
}
