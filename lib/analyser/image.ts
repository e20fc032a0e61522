import type { Reading } from './reading'

/** For a Dockerfile. What it writes stays in its image, and does not outlast the task on the user's machine. */
export function withinImage(reading: Reading): Reading {
  return {
    ...reading,
    report(passage, span, sighting) {
      if (sighting.rule !== 'persistence') reading.report(passage, span, sighting)
    },
  }
}
