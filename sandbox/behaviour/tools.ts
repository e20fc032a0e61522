import { idOf } from '../catalogue/addresses'
import type { Service, Tool } from '../catalogue/types'
import { seededInteger } from '../seeded'
import { COMPUTATIONS } from './computations'

export function toolsOn({ tools, character }: Service, night: number): readonly Tool[] {
  if (character?.kind !== 'changing-tools') return tools
  const { added, removed = {} } = character
  return tools.filter(([name]) => night >= (added[name] ?? 0) && night < (removed[name] ?? Infinity))
}

/** Computes what needs no outside world; any other answer says that it is made up. */
export function runTool(service: Service, tool: string, input: string, night: number): object {
  const compute = COMPUTATIONS.get(tool)
  if (compute) return { tool, input, result: compute(input) }
  const result = seededInteger(0, 999, idOf(service), tool, input, night)
  return { tool, input, result, note: 'A simulated figure from the Assay sandbox, not real data.' }
}
