import { AssayError } from '@/lib/core/errors'
import type { Passage, Reading, Sighting } from './reading'

/** Only our own messages are the same on every machine. */
export function causeOf(error: unknown): string {
  return error instanceof AssayError ? error.message : 'The analyser failed on it.'
}

/** A reader that fails leaves its file unread: never a crash, and never a pass. */
export function attempt(reading: Reading, file: string, read: () => void): void {
  try {
    read()
  } catch (error) {
    reading.leaveUnread(file, causeOf(error))
  }
}

export function reportWhole(reading: Reading, passage: Passage, sighting: Sighting): void {
  reading.report(passage, { start: 0, end: passage.text.length }, sighting)
}
