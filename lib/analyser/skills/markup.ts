import { readMarkdown, readProse } from '../prose/read'
import type { Passage, Reading } from '../reading'
import { readProgram } from './program'

const EMBEDDED = /(<(script|style)\b[^<>]*>)([\s\S]*?)(?=<\/\2|$)/gi

function lineEndsOf(text: string): string {
  return text.replace(/[^\n]+/g, '')
}

/** Reads a page's scripts, and gives back the page without them or its styles. */
function takeScripts(reading: Reading, passage: Passage): string {
  let { line } = passage
  let counted = 0
  return passage.text.replace(EMBEDDED, (_whole, tag: string, name: string, text: string, at: number) => {
    line += lineEndsOf(passage.text.slice(counted, at + tag.length)).length
    counted = at + tag.length
    const isCode =
      name.toLowerCase() === 'script' &&
      !/type=["']?(?:application\/(?:ld\+)?json|importmap|text\/template)/i.test(tag)
    if (isCode) readProgram(reading, { ...passage, line, text }, 'javascript')
    else readProse(reading, { ...passage, line, text })
    return tag + lineEndsOf(text)
  })
}

export function readHtml(reading: Reading, passage: Passage): void {
  // Indentation would make Markdown take the page for a code block.
  readMarkdown(reading, { ...passage, text: takeScripts(reading, passage).replace(/^[ \t]+/gm, '') })
}

/** A document's text is split into runs at any letter, so those tags leave no gap. */
export function readXml(reading: Reading, passage: Passage): void {
  const text = takeScripts(reading, passage).replace(/<\/?[A-Za-z?][^<>]*>/g, (tag) => {
    const gap = /^<\/\w:p>/.test(tag) ? '. ' : /^<\/?(?:\w:|tspan)/.test(tag) ? '' : ' '
    const sentences = (tag.match(/"[^"]*"/g) ?? []).filter((value) => /[a-z]{2} [a-z]{2,} [a-z]/i.test(value))
    return (
      gap +
      sentences.map((value) => ` ${value.slice(1, -1).replaceAll('\n', ' ')} `).join('') +
      lineEndsOf(tag)
    )
  })
  readProse(reading, { ...passage, text })
}
