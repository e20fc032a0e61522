export const PROVENANCE = {
  onchain: 'Read from a blockchain.',
  measured: 'Observed by Assay, or signed by a witness.',
  derived: 'Computed from other fields by a published rule.',
  declared: "The publisher's word. It earns no points.",
} as const

export type Provenance = keyof typeof PROVENANCE
