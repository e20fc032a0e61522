import { DATA_CALLS } from './data'
import { NETWORK_CALLS } from './network'
import { SYSTEM_CALLS } from './system'

export const LIBRARY_CALLS = [...NETWORK_CALLS, ...SYSTEM_CALLS, ...DATA_CALLS]

export function isLibraryCall(ref: string): boolean {
  return LIBRARY_CALLS.some(([refs]) => refs.test(ref))
}
