import { columns } from '@/cli/columns'
import type { Figure, Unit } from './figure'

const SUFFIXES: Record<Unit, string> = { ms: ' ms', s: ' s', MB: ' MB', count: '', 'per second': '/s' }

function amount(value: number, unit: Unit): string {
  const digits = Math.abs(value) < 10 ? 2 : Math.abs(value) < 100 ? 1 : 0
  return value.toLocaleString('en-US', { maximumFractionDigits: digits }) + SUFFIXES[unit]
}

/** Each bound, and by how much it is missed. */
function verdictsOf({ value, unit, baseline, target = {} }: Figure): string {
  const verdict = (text: string, isMet: boolean, limit: number): string =>
    `${text}: ${isMet ? 'met' : `MISSED by ${amount(value - limit, unit)}`}`
  const { under, times } = target
  const allowed = baseline && times !== undefined ? times * baseline.value : undefined
  return [
    under !== undefined && verdict(`under ${amount(under, unit)}`, value < under, under),
    allowed !== undefined && verdict(`at most ${times}×`, value <= allowed, allowed),
  ]
    .filter(Boolean)
    .join('; ')
}

export function tableOf(heading: string, figures: Figure[]): string {
  const rows = figures.map((figure) => {
    const { name, value, unit, baseline } = figure
    const ratio =
      baseline && baseline.value > 0 && value > 0 ? `${amount(value / baseline.value, 'count')}×` : ''
    const beside = baseline ? `${amount(baseline.value, unit)} (${baseline.name})` : ''
    return [name, amount(value, unit), beside, ratio, verdictsOf(figure)]
  })
  return `${columns([[heading, 'Measured', 'Baseline', 'Ratio', 'Target'], ...rows])}\n`
}
