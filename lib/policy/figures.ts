import type { Remedy } from './cases'

/** The part of a service's record that a case of each kind bears on. Published: add, but never rename or remove. */
export const FIGURES = {
  probe: 'uptime',
  exclusion: 'demand',
  category: 'category',
  listing: 'listings',
  ledger: 'reputation',
  payment: 'complaints',
  finding: 'audits',
} as const satisfies Record<Remedy['kind'], string>

export type Figure = (typeof FIGURES)[keyof typeof FIGURES]
