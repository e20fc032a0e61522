export * from './enrolment-history'
export * from './rankings'
