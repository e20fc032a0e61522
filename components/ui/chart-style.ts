export const AXIS = { tick: { fill: 'var(--color-muted)', fontSize: 11 }, tickLine: false }

export const DAY_AXIS = {
  ...AXIS,
  dataKey: 'day',
  stroke: 'var(--color-edge)',
  minTickGap: 32,
  tickFormatter: (day: string): string => day.slice(5),
}

export const CARD = {
  background: 'var(--color-card)',
  border: '1px solid var(--color-rule)',
  fontSize: 12,
  padding: '4px 8px',
}
