/** A figure on one day. A null value leaves a gap, and the text may say why. */
export interface Reading {
  value: number | null
  /** With its sample size or coverage. */
  text: string
}

export interface Stroke {
  colour: string
  dash?: string
  /** A path about the origin, some 6 px across. */
  marker: string
}

export interface Line {
  name: string
  /** Shown after its name in the legend. */
  note?: string
  stroke: Stroke
  /** By day. A day that is absent is a gap. */
  readings: Map<string, Reading>
}

export interface Chart {
  title: string
  lines: Line[]
  unit: Unit
  /** The top of a fixed scale. */
  max?: number
  thresholds?: { name: string; value: number; colour: string }[]
  /** Upright lines, and what they mean. */
  marks?: { name: string; days: string[] }
  whyEmpty: string
}

/** Each differs in dash and marker as well as in colour. */
export const STROKES: [Stroke, Stroke, Stroke, Stroke] = [
  { colour: 'var(--color-accent)', marker: 'M-2.5 0a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0' },
  { colour: 'var(--color-live)', dash: '7 3', marker: 'M-2.3-2.3h4.6v4.6h-4.6z' },
  { colour: 'var(--color-gated)', dash: '2 3', marker: 'M0-3.2l3.2 5.6h-6.4z' },
  { colour: 'var(--color-proven)', dash: '9 3 2 3', marker: 'M0-3.3l3.3 3.3l-3.3 3.3l-3.3-3.3z' },
]

/** For a line that qualifies another, such as a ceiling. */
export const FAINT: Stroke = { ...STROKES[2], colour: 'var(--color-muted)', marker: 'M-2-.75h4v1.5h-4z' }

const UNITS = {
  count: { before: '', after: '', leastStep: 1 },
  percent: { before: '', after: '%', leastStep: 1 },
  ms: { before: '', after: '\u00a0ms', leastStep: 1 },
  usd: { before: '$', after: '', leastStep: 1e-6 },
}
type Unit = keyof typeof UNITS

const [STANDARD, COMPACT, SCIENTIFIC] = [
  tickFormat('standard'),
  tickFormat('compact'),
  tickFormat('scientific'),
]

function tickFormat(notation: Intl.NumberFormatOptions['notation']): Intl.NumberFormat {
  return new Intl.NumberFormat('en-US', { notation, maximumFractionDigits: 6 })
}

export function formatTick(unit: Unit, value: number): string {
  const digits = (value < 1e5 ? STANDARD : value < 1e15 ? COMPACT : SCIENTIFIC).format(value)
  return UNITS[unit].before + digits + UNITS[unit].after
}

export function valuesOf({ readings }: Line, days: string[]): (number | null)[] {
  return days.map((day) => readings.get(day)?.value ?? null)
}

/** From zero, in round steps. */
export function ticksOf({ lines, unit, max }: Chart, days: string[]): number[] {
  if (max) return [0, 1, 2, 3, 4].map((quarter) => (quarter * max) / 4)
  const highest = Math.max(0, ...lines.flatMap((line) => valuesOf(line, days).map((value) => value ?? 0)))
  const rough = Math.max(highest / 4, UNITS[unit].leastStep)
  const power = 10 ** Math.floor(Math.log10(rough))
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10)
  return Array.from({ length: Math.floor(highest / step) + 2 }, (_, index) => index * step)
}

/** The unbroken stretches of a line, as [index, value]. */
export function stretchesOf(values: (number | null)[]): [number, number][][] {
  const stretches: [number, number][][] = []
  for (const [index, value] of values.entries()) {
    if (value === null) continue
    if ((values[index - 1] ?? null) === null) stretches.push([])
    stretches.at(-1)?.push([index, value])
  }
  return stretches
}
