/** The constants of the standard's formula. Other numbers would be another formula. */
export const FORMULA = {
  version: 'fdbk-score-1',
  halfLifeDays: 60,
  valueWeight: 0.5,
  unprovenBelow: 20,
  z: 1.2816,
} as const

/**
 * What this bureau decides where the standard leaves it free. The rules that keep evidence out of a pool apply as it
 * arrives and are written into its entry, so a later policy never changes an earlier score.
 */
export const POLICY = {
  version: 'assay-policy-1',
  reportMinutes: 60,
  /** How far a signature's time may be from the bureau's clock. */
  signatureMinutes: 10,
  coolingOffDays: 30,
  /** From an interaction's end, for its fact and for an attestation of it. */
  windowDays: 30,
  /** Of the facts, refusals, promises and sender blocks, whose members the standard names `_90d`. */
  recordDays: 90,
  thresholdRefusers: 3,
  /** The most that one anchor adds to one capability's pool within any `days`. */
  ceiling: { days: 30, derived: 5, attested: 5 },
  /** Of payment-witnessed attestations, for each funding cluster and service within the ceiling's days. */
  paidPerCluster: 1,
  /** Praise is left out when it closes a loop of praise of up to this many anchors. */
  loop: { anchors: 4, days: 90 },
} as const

export const LIMITS = {
  itemsPerBatch: 1000,
  /** Each has a signature of its own to check, and a sender to look up. */
  stopsPerBatch: 50,
  batchBytes: 2 * 1024 * 1024,
  /** Of any other submission. */
  bodyBytes: 128 * 1024,
  capabilities: 100,
  promises: 50,
  competitors: 10,
  /** A report carries all that a subject has ever declared. */
  capabilitiesEver: 200,
  promisesEver: 100,
  /** Enrolments and amendments of one subject. A withdrawal is never refused for these. */
  actsPerDay: 10,
  /** First enrolments under one anchor. */
  newSubjectsPerDay: 50,
  keyDocumentBytes: 64 * 1024,
  keysPerDocument: 50,
  /** From the start of an interaction to its end. */
  interactionDays: 3650,
  /** From a request's signature to its stop, so that nobody can keep one for later. */
  stopHours: 24,
  submissionsPerPage: 100,
  submissionsPageBytes: 4 * 1024 * 1024,
  tagLength: 128,
  textLength: 2000,
  /** Of one verdict. */
  amendments: 10,
  /** Rejected attestations that are recorded, for each subject. */
  rejectionsPerDay: 10,
} as const

/** Why recorded evidence is kept out of a pool. Stored and published: add, but never rename or remove. */
export const EXCLUSIONS = {
  not_enrolled: 'The agent was not enrolled when it arrived.',
  self_dealing: "The caller shares the agent's anchor or key.",
  self_reported: "The reporter shares the agent's anchor.",
  competitor: 'The agent had declared the caller a competitor before the interaction began.',
  loop: 'It is praise that closes a loop of praise.',
  ceiling: "The caller's anchor had reached its ceiling.",
} as const

export type Exclusion = keyof typeof EXCLUSIONS

/** What a correction may repair. A disagreement with the formula or with a verdict is none of these. */
export const DATA_ERRORS = ['wrong_subject', 'wrong_interaction', 'duplicate'] as const
export type DataError = (typeof DATA_ERRORS)[number]
