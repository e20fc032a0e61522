import { createParser, type EventSourceMessage } from 'eventsource-parser'

/** Where a stream left off, for resuming it. */
export interface StreamPosition {
  lastEventId?: string
  retryMs?: number
}

/** Server-sent events from text that arrives in pieces, each as soon as it is whole. */
export async function* readEvents(
  pieces: AsyncIterable<string>,
  position: StreamPosition = {},
): AsyncGenerator<EventSourceMessage> {
  const ready: EventSourceMessage[] = []
  const parser = createParser({
    onEvent: (event) => {
      position.lastEventId = event.id ?? position.lastEventId
      ready.push(event)
    },
    onRetry: (ms) => {
      position.retryMs = ms
    },
  })
  for await (const piece of pieces) {
    parser.feed(piece)
    yield* ready.splice(0)
  }
  // Some servers close without the blank line that ends an event.
  parser.feed('\n\n')
  yield* ready
}
