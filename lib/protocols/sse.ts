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
  // The parser drops the letters of a wrongly decoded byte order mark, but only if its first piece holds all three.
  parser.feed('')
  let endedInReturn = false
  for await (const piece of pieces) {
    if (piece === '') continue
    // The parser holds back a final CR in case LF follows, and with it the event on a stream that stays open.
    parser.feed(piece.slice(endedInReturn && piece.startsWith('\n') ? 1 : 0).replace(/\r\n?/g, '\n'))
    endedInReturn = piece.endsWith('\r')
    yield* ready.splice(0)
  }
  // Some servers close without the blank line that ends an event.
  parser.feed('\n\n')
  yield* ready
}
