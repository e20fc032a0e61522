import { createElement } from 'react'
import { renderToStaticMarkup } from 'react-dom/server'
import { expect, it } from 'vitest'
import { ContestNote } from './contests'

it('words an upheld complaint as one, and not as a correction', () => {
  const contests = [{ figure: 'complaints', waiting: [], upheld: [7] }]
  const html = renderToStaticMarkup(createElement(ContestNote, { contests, figure: 'complaints' }))
  expect(html).toMatch(/Complaint upheld.*\/cases\/7/)
  expect(html).not.toMatch(/corrected/i)
})
