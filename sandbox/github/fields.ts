import { seededInteger } from '../seeded'

export function repositoryIdOf(fullName: string): number {
  return seededInteger(1e8, 1e9, 'repository', fullName)
}

/** GitHub gives whole seconds. */
export function timestampOf(time: Date): string {
  return time.toISOString().replace(/\.\d+Z$/, 'Z')
}
