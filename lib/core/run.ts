export interface Run {
  id: number
  /** The time that the run speaks for. Nothing that it rates reads any other clock. */
  asOf: Date
}

/** A run's stages, in order. Their ids are stored, logged and served. */
export const STAGES = {
  ingest: 'Ingest',
  probe: 'Probe',
  recheck: 'Recheck',
  payments: 'Payments',
  rank: 'Rank',
  audit: 'Audit',
  lookups: 'Look up',
  rate: 'Rate',
  record: 'Record',
  publish: 'Publish',
  retention: 'Retention',
} as const

export type StageId = keyof typeof STAGES

export const STAGE_IDS = Object.keys(STAGES) as [StageId, ...StageId[]]

export interface Progress {
  stage: StageId
  message: string
}
