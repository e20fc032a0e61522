import { lineAt, type Passage, type Span } from '../reading'

/** As `partOf`, for many spans in order: it counts lines from the last one and not from the top. */
export function cutterOf(passage: Passage): (span: Span) => Passage {
  let { line } = passage
  let counted = 0
  return ({ start, end }) => {
    line = lineAt({ ...passage, line, text: passage.text.slice(counted, start) }, start - counted)
    counted = start
    return { ...passage, line, text: passage.text.slice(start, end) }
  }
}

/** Keeps lines and offsets as they were. */
export function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ')
}
